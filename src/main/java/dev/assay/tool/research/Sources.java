package dev.assay.tool.research;

import static java.util.stream.Collectors.joining;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.ledger.Jsons;
import dev.assay.model.ToolSpec;
import dev.assay.projection.Row;
import dev.assay.projection.Tone;
import dev.assay.tool.Arguments;
import dev.assay.tool.Effect;
import dev.assay.tool.Schema;
import dev.assay.tool.ToolException;
import dev.assay.tool.research.Holding.Found;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Searches arXiv, GitHub, Hugging Face and Kaggle at once. */
final class Sources implements Lookup {
  private record Note(String source, String kind, String text) {}

  private record Coverage(String source, boolean answered, int hits) {}

  private record Answer(
      String query,
      @Nullable Integer recentDays,
      List<Coverage> sources,
      List<Note> notes,
      List<Hit> hits) {}

  private final Table all = Resources.toml(Sources.class, "sources.toml");
  private final Services services;

  Sources(Services services) {
    this.services = services;
  }

  @Override
  public ToolSpec spec() {
    Schema schema =
        Lookup.schema()
            .required("query", Schema.text("A few keywords"))
            .optional("source", Schema.text("all, or some of " + String.join(",", all.keys())))
            .optional("recent_days", Schema.number("Only what is this new"))
            .optional("limit", Schema.number("Hits of each kind; default 5"));
    all.keys().stream()
        .map(all::table)
        .forEach(service ->
            service
                .optionalText("argument")
                .ifPresent(
                    name -> schema.optional(name, Lookup.oneOf(andAll(service.table("kinds"))))));
    return schema.of(
        "research_sources",
        "Search arXiv, GitHub, Hugging Face and Kaggle for papers, code, models and data.");
  }

  private static List<String> andAll(Table table) {
    return Stream.concat(table.keys().stream(), Stream.of("all")).toList();
  }

  @Override
  public Effect effect() {
    return Effect.FETCH;
  }

  @Override
  public String subject(Arguments arguments) throws ToolException {
    return arguments.text("query");
  }

  @Override
  public String kind(Arguments arguments) {
    return "searches of research sources";
  }

  @Override
  public Search plan(Arguments arguments) throws ToolException {
    Query query = Query.of(arguments);
    Set<String> asked = new HashSet<>();
    for (String word : arguments.text("source", "all").strip().split("[,\\s]+", -1)) {
      asked.add(Lookup.among("source", word.equals("hf") ? "huggingface" : word, andAll(all)));
    }
    List<List<Holding>> holdings = new ArrayList<>();
    for (String source : all.keys()) {
      Table service = all.table(source);
      Table kinds = service.table("kinds");
      String chosen =
          service.has("argument")
              ? Lookup.choice(
                  arguments, service.text("argument"), andAll(kinds), service.text("usual"))
              : "all";
      if (asked.contains(source) || asked.contains("all")) {
        holdings.add(
            kinds.keys().stream()
                .filter(kind -> chosen.equals("all") || chosen.equals(kind))
                .map(kind -> new Holding(source, kind, kinds.table(kind)))
                .toList());
      }
    }
    // The services are asked side by side, but each gets one request at a time.
    return () ->
        report(
            query,
            holdings.stream()
                .gather(
                    Gatherers.mapConcurrent(
                        holdings.size(),
                        own ->
                            own.stream().map(holding -> holding.search(services, query)).toList()))
                .toList());
  }

  private static LookupResult report(Query query, List<List<Found>> bySource) {
    List<Coverage> coverage =
        bySource.stream()
            .map(own ->
                new Coverage(
                    own.getFirst().holding().source(),
                    own.stream().anyMatch(Found::answered),
                    own.stream().mapToInt(found -> found.hits().size()).sum()))
            .toList();
    List<Found> every = bySource.stream().flatMap(List::stream).toList();
    List<Note> notes =
        every.stream()
            .flatMap(found ->
                found.notes().stream()
                    .map(text -> new Note(found.holding().source(), found.holding().kind(), text)))
            .toList();
    List<Row> rows = new ArrayList<>();
    notes.forEach(note ->
        rows.add(
            new Row("note", note.source() + " " + note.kind() + " " + note.text())
                .in(Tone.WARNING)));
    every.forEach(found ->
        found.hits().forEach(hit -> rows.add(hit.row(found.holding().table().text("noun")))));
    return new LookupResult(
        coverage.stream().anyMatch(Coverage::answered),
        "Sources",
        coverage.stream()
                .map(each ->
                    each.source()
                        + " "
                        + (each.answered() ? String.valueOf(each.hits()) : "failed"))
                .collect(joining(", "))
            + "; window: "
            + query.days().map(days -> days + " days").orElse("none"),
        rows,
        Jsons.MAPPER.valueToTree(
            new Answer(
                query.words(),
                query.days().orElse(null),
                coverage,
                notes,
                every.stream().flatMap(found -> found.hits().stream()).toList())),
        Optional.of("research sources"));
  }
}
