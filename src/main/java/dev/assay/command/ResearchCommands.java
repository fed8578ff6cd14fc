package dev.assay.command;

import static java.util.Objects.requireNonNullElse;

import dev.assay.config.Containment;
import dev.assay.config.Preferences;
import dev.assay.config.UsageException;
import dev.assay.ledger.Jsons;
import dev.assay.model.ModelException;
import dev.assay.session.Job;
import dev.assay.session.Session;
import dev.assay.tool.Arguments;
import dev.assay.tool.Effect;
import dev.assay.tool.ToolException;
import dev.assay.tool.research.Lookup;
import dev.assay.tool.research.LookupResult;
import dev.assay.tool.research.Research;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** The commands that look things up. */
final class ResearchCommands {
  static final List<SlashCommand> ALL =
      List.of(
          new Looking(
              "/sources QUERY [--source arxiv,github,huggingface,kaggle] [--github"
                  + " repos|issues|pulls|code|all] [--hf models|datasets|papers|all] [--kaggle"
                  + " datasets|competitions|all] [--recent DAYS] [--limit N] [--json]",
              "Search arXiv, GitHub, Hugging Face and Kaggle",
              "research_sources",
              "query",
              Map.of(
                  "--source",
                  "source",
                  "--github",
                  "github",
                  "--hf",
                  "hf",
                  "--kaggle",
                  "kaggle",
                  "--recent",
                  "recent_days",
                  "--limit",
                  "limit")),
          new Summing("/source-research QUESTION", "Have the model gather and sum up sources"),
          new Looking(
              "/repo-digest OWNER/REPO|URL [--json]",
              "Sum up a GitHub repository",
              "github_repo_digest",
              "repo",
              Map.of()),
          new Looking(
              "/benchmark-repos [WORDS] [--json]",
              "List repositories around Terminal-Bench",
              "benchmark_repo_catalog",
              "query",
              Map.of()),
          new Looking(
              "/harness [COMPONENT] [--json]",
              "Map the files by harness component",
              "harness_components",
              "component",
              Map.of()));

  private ResearchCommands() {}

  private static void requireNetwork(Session session, SlashCommand command) {
    if (session.preferences().settings().containment() == Containment.STRICT) {
      throw new UsageException(
          command.name() + " needs the network, which --sandbox strict shuts off");
    }
  }

  /**
   * Runs a tool with no model. The plain words are its argument {@code operand}, and {@code flags}
   * name its others.
   */
  private record Looking(
      String usage, String help, String tool, String operand, Map<String, String> flags)
      implements SlashCommand {
    @Override
    public void run(Session session, String typed) throws IOException {
      Preferences preferences = session.preferences();
      Lookup lookup =
          Research.lookups(
                  preferences.settings(),
                  preferences.environment(),
                  session.workshop().reach().policy(),
                  session.cancellation())
              .stream()
              .filter(each -> each.spec().name().equals(tool))
              .findFirst()
              .orElseThrow();
      ObjectNode arguments = parse(typed);
      if (!arguments.has(operand) && !usage.startsWith(name() + " [")) {
        throw new UsageException("Usage: " + usage);
      } else if (lookup.effect() == Effect.FETCH) {
        requireNetwork(session, this);
      }
      LookupResult report;
      try {
        report = lookup.plan(new Arguments(arguments)).run();
      } catch (ToolException e) {
        throw new UsageException(asTyped(String.valueOf(e.getMessage())), e);
      }
      session.tell(report.page(arguments.has("format")));
      if (!report.ok()) {
        throw new IOException("No source answered; the notes say why");
      }
    }

    private ObjectNode parse(String typed) {
      ObjectNode arguments = Jsons.object();
      Deque<String> rest = new ArrayDeque<>(Arrays.asList(typed.split("\\s+", -1)));
      List<String> words = new ArrayList<>();
      while (!rest.isEmpty()) {
        String word = rest.remove();
        String[] parts = word.split("=", 2);
        String argument = flags.get(parts[0]);
        if (word.equals("--")) {
          words.addAll(rest);
          break;
        } else if (word.equals("--json")) {
          arguments.put("format", "json");
        } else if (!word.startsWith("--")) {
          words.add(word);
        } else if (argument == null) {
          throw new UsageException("There is no flag " + word + ". Usage: " + usage);
        } else {
          String value = parts.length == 2 ? parts[1] : requireNonNullElse(rest.poll(), "");
          if (value.isEmpty() || value.startsWith("--")) {
            throw new UsageException(parts[0] + " needs a value");
          }
          boolean adds = argument.equals("source") && arguments.has(argument);
          arguments.put(
              argument, adds ? arguments.path(argument).asString("") + "," + value : value);
        }
      }
      String text = String.join(" ", words);
      return text.isEmpty() ? arguments : arguments.put(operand, text);
    }

    /** A tool's complaint about an argument, in the words that the person knows it by. */
    private String asTyped(String complaint) {
      String said = complaint.replace("The argument " + operand, "The " + operand);
      for (Map.Entry<String, String> flag : flags.entrySet()) {
        said = said.replace("The argument " + flag.getValue(), flag.getKey());
      }
      return said;
    }
  }

  private record Summing(String usage, String help) implements SlashCommand {
    @Override
    public void run(Session session, String question) throws IOException, ModelException {
      if (question.isEmpty()) {
        throw new UsageException("Usage: " + usage);
      }
      requireNetwork(session, this);
      session.start(
          new Job.Errand(
              name() + " " + question,
              Optional.of("research"),
              """
              Answer the question below from public sources. Search with research_sources, a few \
              keywords at a time, and with recent_days where age matters. Read what you rely on: a \
              repository with github_repo_digest, a page with web_fetch if you have it. Then sum up \
              what the sources agree and differ on, with a URL and a date for each, and name those \
              that failed or that you did not ask.

              """
                  + question));
    }
  }
}
