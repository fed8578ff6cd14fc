package dev.assay.tool.research;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.gate.change.Roles;
import dev.assay.ledger.Jsons;
import dev.assay.projection.Row;
import dev.assay.projection.Tone;
import dev.assay.tool.web.Download;
import dev.assay.verify.Words;
import dev.assay.workspace.Glob;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import okhttp3.Request;
import tools.jackson.databind.JsonNode;

/** One reading of a repository. Past its metadata, what cannot be read becomes a note. */
final class Digest {
  private static final int MOST_LISTED = 15;
  private static final int LONGEST_EXCERPT = 1000;
  private static final String JSON = "application/vnd.github+json";
  private static final String USUAL = "(?:test|check|lint|build|typecheck)";
  private static final Pattern TARGET = Pattern.compile("(?m)^(" + USUAL + "):");
  private static final Pattern STEP = Pattern.compile("(?m)^[ -]*+run: *+([^|>\\s].*)");

  private record Excerpt(String path, String text) {}

  private record Answer(
      String repo,
      Map<String, String> about,
      int files,
      Map<String, Long> languages,
      List<String> manifests,
      List<String> ci,
      List<String> commands,
      List<Excerpt> excerpts,
      List<String> notes) {}

  private final Table known = Resources.toml(Digest.class, "digest.toml");
  private final List<String> notes = new ArrayList<>();
  private final Set<String> commands = new LinkedHashSet<>();
  private final Api api;
  private final String asked;

  Digest(Api api, String asked) {
    this.api = api;
    this.asked = asked;
  }

  LookupResult read() throws IOException {
    JsonNode repo;
    try {
      repo = Api.json(get(api.at("repos/" + asked), JSON));
    } catch (IOException e) {
      throw new IOException("Cannot read " + asked + " from GitHub: " + e.getMessage(), e);
    }
    // A repository that has moved is read on under its new name, with no more redirects.
    String name =
        Optional.of(repo.path("full_name").asString(""))
            .filter(given -> given.matches("\\w[\\w-]*/[\\w.-]+"))
            .orElse(asked);
    List<String> files = files(name, repo.path("default_branch").asString("HEAD"));
    List<String> manifests = some(files, new Roles(List.of())::isManifest);
    List<String> ci = some(files, Glob.of(known.texts("ci"))::matches);
    Table usual = known.table("commands");
    usual.keys().stream().filter(files::contains).map(usual::text).forEach(commands::add);
    List<Excerpt> excerpts =
        excerpts(
            name,
            Stream.of(
                    files.stream().filter(path -> path.matches("(?i)readme(\\.\\w+)?")).limit(1),
                    Stream.of("package.json", "pyproject.toml", "Cargo.toml", "go.mod", "pom.xml")
                        .filter(files::contains)
                        .limit(2),
                    Stream.of("Makefile").filter(files::contains),
                    ci.stream()
                        .filter(path -> path.matches("(?!.*\\.\\.)[\\w./-]+"))
                        .sorted(
                            Comparator.comparing(
                                path -> !path.matches("(?i).*\\b(ci|tests?)\\b.*")))
                        .limit(2))
                .flatMap(paths -> paths)
                .toList());
    return report(
        new Answer(
            name,
            about(repo),
            files.size(),
            languages(files),
            manifests,
            ci,
            commands.stream().limit(MOST_LISTED).toList(),
            excerpts,
            notes));
  }

  private Download get(HttpUrl.Builder url, String type) throws IOException {
    return api.ask("core", new Request.Builder().url(url.build()).header("Accept", type).build());
  }

  private Map<String, String> about(JsonNode repo) {
    Map<String, String> about = new LinkedHashMap<>();
    for (String pair :
        List.of(
            "url /html_url",
            "about /description",
            "stars /stargazers_count",
            "licence /license/spdx_id",
            "branch /default_branch",
            "pushed /pushed_at",
            "archived /archived")) {
      String[] parts = pair.split(" ", 2);
      about.put(parts[0], api.line(repo.at(parts[1]).asString(""), 300));
    }
    about.values().removeIf(String::isEmpty);
    return about;
  }

  /** Those nearest the top come first. */
  private List<String> files(String name, String branch) {
    try {
      HttpUrl tree = api.at("repos/" + name + "/git/trees").addPathSegment(branch).build();
      Download answer = get(tree.newBuilder().addQueryParameter("recursive", "1"), JSON);
      JsonNode listed = Api.json(answer.isCut() ? get(tree.newBuilder(), JSON) : answer);
      if (answer.isCut() || listed.path("truncated").asBoolean(false)) {
        notes.add(
            "the repository is too large to list whole, so counts and lists cover a part of it");
      }
      return listed
          .path("tree")
          .valueStream()
          .filter(entry -> entry.path("type").asString("").equals("blob"))
          .map(entry -> entry.path("path").asString(""))
          .sorted(
              Comparator.<String>comparingLong(path -> path.chars().filter(c -> c == '/').count())
                  .thenComparing(Comparator.naturalOrder()))
          .toList();
    } catch (IOException e) {
      notes.add("the files cannot be listed: " + e.getMessage());
      return List.of();
    }
  }

  private List<String> some(List<String> files, Predicate<String> wanted) {
    // Globs work on this machine's paths, which not every name can be made into.
    Pattern foreign = Pattern.compile("[^ -~]");
    return files.stream()
        .filter(path -> wanted.test(foreign.matcher(path).replaceAll("_")))
        .limit(MOST_LISTED)
        .map(path -> api.line(path, 200))
        .toList();
  }

  private Map<String, Long> languages(List<String> files) {
    Table table = known.table("languages");
    Map<String, String> byEnding = new HashMap<>();
    table
        .keys()
        .forEach(language ->
            table.texts(language).forEach(ending -> byEnding.put("." + ending, language)));
    Map<String, Long> languages = new LinkedHashMap<>();
    files.stream()
        .flatMap(path ->
            Stream.ofNullable(byEnding.get(path.substring(Math.max(0, path.lastIndexOf('.'))))))
        .collect(groupingBy(language -> language, TreeMap::new, counting()))
        .entrySet()
        .stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(MOST_LISTED)
        .forEachOrdered(count -> languages.put(count.getKey(), count.getValue()));
    return languages;
  }

  private List<Excerpt> excerpts(String name, List<String> paths) {
    List<Excerpt> excerpts = new ArrayList<>();
    for (String path : paths) {
      try {
        String text =
            get(api.at("repos/" + name + "/contents/" + path), "application/vnd.github.raw+json")
                .text();
        commandsIn(path, text)
            .limit(MOST_LISTED)
            .map(command -> api.line(command, 200))
            .forEach(commands::add);
        excerpts.add(new Excerpt(api.line(path, 200), api.text(text, LONGEST_EXCERPT)));
      } catch (IOException e) {
        notes.add(api.line(path, 200) + " cannot be read: " + e.getMessage());
      }
    }
    return excerpts;
  }

  private static Stream<String> commandsIn(String path, String text) {
    return switch (path) {
      case "package.json" ->
          Jsons.parse(text).stream()
              .flatMap(json -> json.path("scripts").propertyStream())
              .map(Map.Entry::getKey)
              .filter(script -> script.matches(USUAL))
              .map("npm run "::concat);
      case "Makefile" -> TARGET.matcher(text).results().map(target -> "make " + target.group(1));
      default ->
          path.matches(".*\\.ya?ml")
              ? STEP.matcher(text).results().map(step -> step.group(1))
              : Stream.of();
    };
  }

  private LookupResult report(Answer answer) {
    List<Row> rows = new ArrayList<>();
    answer.notes().forEach(note -> rows.add(new Row("note", note).in(Tone.WARNING)));
    answer.about().forEach((label, text) -> rows.add(new Row(label, text)));
    rows.add(
        new Row(
            "languages",
            answer.languages().entrySet().stream()
                .map(count -> count.getKey() + " " + count.getValue())
                .collect(joining(", "))));
    rows.add(new Row("manifests", String.join(", ", answer.manifests())));
    rows.add(new Row("ci", String.join(", ", answer.ci())));
    rows.add(new Row("commands", String.join("\n", answer.commands())));
    answer
        .excerpts()
        .forEach(excerpt -> rows.add(LookupResult.row("excerpt", excerpt.path(), excerpt.text())));
    rows.removeIf(row -> row.text().isEmpty());
    return new LookupResult(
        true,
        "Digest",
        asked + ", " + Words.count(answer.files(), "file") + " listed",
        rows,
        Jsons.MAPPER.valueToTree(answer),
        Optional.of("the repository " + asked));
  }
}
