package dev.assay.tool.web;

import static java.util.stream.Collectors.joining;

import dev.assay.config.Resources;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.config.Table;
import dev.assay.config.UsageException;
import dev.assay.exec.Cancellation;
import dev.assay.ledger.Jsons;
import dev.assay.model.ToolSpec;
import dev.assay.tool.Arguments;
import dev.assay.tool.Effect;
import dev.assay.tool.Result;
import dev.assay.tool.Schema;
import dev.assay.tool.Tool;
import dev.assay.tool.ToolException;
import dev.assay.tool.Untrusted;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import org.jsoup.Jsoup;
import tools.jackson.databind.JsonNode;

/** Searches the web through the service that the person has named. */
public final class WebSearch implements Tool {
  private static final int MOST_RESULTS = 8;

  private final Table service;
  private final HttpUrl url;
  private final Map<String, String> headers = new HashMap<>();
  private final Cancellation cancellation;

  /** Throws if the settings do not say all that the service needs. */
  public WebSearch(Settings settings, Map<String, String> environment, Cancellation cancellation) {
    String name = settings.text(Setting.SEARCH);
    this.cancellation = cancellation;
    this.service = Resources.toml(WebSearch.class, "services.toml").table(name);
    HttpUrl base =
        settings
            .find(Setting.SEARCH_URL)
            .or(() -> service.optionalText("url"))
            .map(HttpUrl::parse)
            .orElseThrow(() ->
                new UsageException("Search by " + name + " needs a valid search_url under [web]"));
    this.url =
        base.encodedPath().endsWith(service.text("path"))
            ? base
            : base.newBuilder().addPathSegments(service.text("path")).build();
    service
        .optionalText("key_variable")
        .ifPresent(variable -> {
          String key = environment.getOrDefault(variable, "").strip();
          if (!key.matches("[!-~]+")) {
            throw new UsageException("Search by " + name + " needs its key in " + variable);
          }
          headers.put(service.text("key_header"), key);
        });
  }

  @Override
  public ToolSpec spec() {
    return new Schema().required("query", Schema.text()).of("web_search", "Search the web.");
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
    return "web searches";
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException {
    String query = subject(arguments);
    return new Prepared(() -> search(query));
  }

  private Result search(String query) throws ToolException, IOException {
    HttpUrl.Builder target = url.newBuilder().addQueryParameter("q", query);
    Table fixed = service.table("query");
    fixed.keys().forEach(name -> target.addQueryParameter(name, fixed.text(name)));
    okhttp3.Request.Builder request =
        new okhttp3.Request.Builder().url(target.build()).header("Accept", "application/json");
    headers.forEach(request::header);
    Download answer = Download.of(new OkHttpClient.Builder(), request, cancellation);
    if (!answer.isOk()) {
      throw new ToolException(
          "The search service answered HTTP " + answer.status() + ". " + service.text("advice"));
    }
    String found =
        Jsons.parse(answer.text())
            .orElseThrow(() ->
                new ToolException("The search service sent no JSON. " + service.text("advice")))
            .at(service.text("results"))
            .valueStream()
            .limit(MOST_RESULTS)
            .map(hit ->
                plain(hit.path("title"))
                    + "\n"
                    + hit.path("url").asString("")
                    + "\n"
                    + plain(hit.path(service.text("summary"))))
            .collect(joining("\n\n"));
    return Result.of(found.isEmpty() ? "[nothing found]" : Untrusted.from("a web search", found));
  }

  private String plain(JsonNode field) {
    return service.flag("marked_up", false)
        ? Jsoup.parseBodyFragment(field.asString("")).text()
        : field.asString("");
  }
}
