package dev.assay.tool.research;

import dev.assay.config.Table;
import dev.assay.config.UsageException;
import dev.assay.ledger.Jsons;
import dev.assay.tool.web.Download;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One kind of thing at one service, searched as its table in {@code sources.toml} says. */
record Holding(String source, String kind, Table table) {
  private static final int MOST_PAGES = 3;
  private static final Pattern BLANK = Pattern.compile("\\{([^}]+)}");
  private static final Pattern DATE = Pattern.compile("^\\d{4}-\\d\\d-\\d\\d");

  /** With what came before a failure. {@code notes} say what is missing, and why. */
  record Found(Holding holding, boolean answered, List<Hit> hits, List<String> notes) {}

  Found search(Services services, Query query) {
    Map<String, Hit> hits = new LinkedHashMap<>();
    Set<String> notes = new LinkedHashSet<>();
    int pages = 0;
    try {
      Api api = services.open(source);
      if (table.flag("needs_token", false) && api.missingToken().isPresent()) {
        return new Found(
            this, false, List.of(), List.of("skipped: it needs " + api.missingToken().get()));
      }
      Optional<Request> next = Optional.of(request(api, query, ""));
      while (next.isPresent()) {
        Download answer = api.ask(table.optionalText("quota").orElse(""), next.get());
        JsonNode page = table.flag("atom", false) ? entries(api, answer) : Api.json(answer);
        List<Hit> listed = items(api, page).map(item -> hit(api, item)).toList();
        pages++;
        listed.stream()
            .filter(hit -> !query.isTooOld(hit.date()))
            .forEach(hit -> hits.putIfAbsent(hit.url(), hit));
        if (page.path("incomplete_results").asBoolean(false)) {
          notes.add("may be incomplete: the search ran out of time");
        }
        if (listed.isEmpty()
            || hits.size() >= query.limit()
            || (table.flag("newest_first", false) && query.isTooOld(listed.getLast().date()))) {
          break;
        }
        String token = page.path("nextPageToken").asString("");
        next =
            token.isEmpty()
                ? api.next(answer, next.get().url())
                    .map(next.get().newBuilder()::url)
                    .map(Request.Builder::build)
                : Optional.of(request(api, query, token));
        if (next.isPresent() && pages == MOST_PAGES) {
          notes.add("may be incomplete: only " + MOST_PAGES + " pages were read");
          break;
        }
      }
    } catch (IOException | UsageException e) {
      notes.add((pages == 0 ? "failed: " : "is incomplete: ") + e.getMessage());
    }
    List<Hit> kept = hits.values().stream().limit(query.limit()).toList();
    if (query.days().isPresent() && kept.stream().anyMatch(hit -> hit.date().isEmpty())) {
      notes.add("has hits with no date, which may be older than the window");
    }
    return new Found(this, pages > 0, kept, List.copyOf(notes));
  }

  private Request request(Api api, Query query, String pageToken) {
    Map<String, String> fields = new LinkedHashMap<>();
    for (String part : query.days().isPresent() ? List.of("query", "recent") : List.of("query")) {
      Table given = table.table(part);
      given.keys().forEach(key -> fields.put(key, fill(given.text(key), query::value)));
    }
    HttpUrl.Builder url = api.at(table.text("path"));
    Request.Builder request =
        new Request.Builder().header("Accept", table.optionalText("accept").orElse("*/*"));
    if (table.flag("post", false)) {
      ObjectNode body = Jsons.MAPPER.valueToTree(fields);
      body.put("pageSize", body.path("pageSize").asInt(0)).put("pageToken", pageToken);
      request.post(RequestBody.create(Jsons.bytes(body), MediaType.get("application/json")));
    } else {
      fields.forEach(url::addQueryParameter);
    }
    return request.url(url.build()).build();
  }

  private Stream<JsonNode> items(Api api, JsonNode page) throws IOException {
    JsonNode items = page.at(table.text("items"));
    // Kaggle can report an error under HTTP 200, and leaves out a list that is empty.
    if (page.path("code").asInt(0) >= 400) {
      throw api.refusal(page.path("code").asInt(0), page.toString());
    } else if (!items.isArray()
        && !(table.flag("post", false) && page.isObject() && items.isMissingNode())) {
      throw new IOException("the answer holds no list of results");
    }
    return items.valueStream().filter(JsonNode::isObject);
  }

  /** An Atom feed's entries as JSON. This parser loads no entity that a document declares. */
  private static JsonNode entries(Api api, Download answer) throws IOException {
    Element feed = Jsoup.parse(answer.text(), Parser.xmlParser()).selectFirst("feed");
    if (feed == null) {
      throw new IOException("the answer is not an Atom feed");
    }
    ArrayNode entries = Jsons.MAPPER.createArrayNode();
    for (Element entry : feed.select("> entry")) {
      ObjectNode fields = entries.addObject();
      entry.children().forEach(field -> fields.put(field.tagName(), field.text()));
      if (fields.path("id").asString("").contains("/api/errors")) {
        throw new IOException(api.line(fields.path("summary").asString(""), 200));
      }
    }
    return entries;
  }

  private Hit hit(Api api, JsonNode item) {
    UnaryOperator<String> field =
        pointers ->
            Arrays.stream(pointers.split("\\|", -1))
                .map(pointer -> item.at(pointer).asString(""))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    UnaryOperator<String> shown = template -> api.line(fill(template, field), 300);
    Map<String, String> facts = new LinkedHashMap<>();
    Table named = table.table("facts");
    named.keys().forEach(name -> facts.put(name, shown.apply(named.text(name))));
    facts.values().removeIf(String::isEmpty);
    return new Hit(
        source,
        kind,
        shown.apply(table.text("title")),
        api.line(fill(table.text("url"), field), 1000),
        DATE.matcher(fill(table.text("date"), field))
            .results()
            .map(MatchResult::group)
            .findFirst()
            .orElse(""),
        facts,
        shown.apply(table.text("summary")));
  }

  /** In one pass, so that braces in a value stay as they are. */
  private static String fill(String template, UnaryOperator<String> values) {
    return BLANK
        .matcher(template)
        .replaceAll(blank -> Matcher.quoteReplacement(values.apply(blank.group(1))));
  }
}
