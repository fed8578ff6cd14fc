package dev.assay.tool.research;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.context.Keywords;
import dev.assay.ledger.Jsons;
import dev.assay.model.ToolSpec;
import dev.assay.tool.Arguments;
import dev.assay.tool.Effect;
import dev.assay.tool.Schema;
import dev.assay.tool.ToolException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The built-in list of public repositories around Terminal-Bench. */
final class Catalog implements Lookup {
  private record Listed(String repo, String url, String kind, String about, String relation) {}

  @Override
  public ToolSpec spec() {
    return Lookup.schema()
        .optional("query", Schema.text("Keywords; none lists all"))
        .of(
            "benchmark_repo_catalog",
            "List public repositories of benchmarks, harnesses and agents around Terminal-Bench."
                + " Offline; read a hit with github_repo_digest.");
  }

  @Override
  public Effect effect() {
    return Effect.NONE;
  }

  @Override
  public String subject(Arguments arguments) throws ToolException {
    return arguments.text("query", "");
  }

  @Override
  public Search plan(Arguments arguments) throws ToolException {
    String words = subject(arguments);
    return () -> search(words);
  }

  private static LookupResult search(String words) {
    Table table = Resources.toml(Catalog.class, "catalog.toml");
    List<Listed> all =
        table.keys().stream()
            .map(repo -> {
              Table entry = table.table(repo);
              return new Listed(
                  repo,
                  "https://github.com/" + repo,
                  entry.text("kind"),
                  entry.text("about"),
                  entry.text("relation"));
            })
            .toList();
    List<Listed> hits =
        words.isBlank()
            ? all
            : Keywords.rank(
                words,
                all,
                each -> String.join(" ", each.repo(), each.kind(), each.about(), each.relation()));
    return new LookupResult(
        true,
        "Catalog",
        hits.size() + " of " + all.size() + " repositories",
        hits.stream()
            .map(hit -> LookupResult.row(hit.kind(), hit.url(), hit.about() + " " + hit.relation()))
            .toList(),
        Jsons.MAPPER.valueToTree(Map.of("repos", hits)),
        Optional.empty());
  }
}
