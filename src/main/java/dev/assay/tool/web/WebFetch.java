package dev.assay.tool.web;

import dev.assay.exec.Cancellation;
import dev.assay.model.ToolSpec;
import dev.assay.tool.Arguments;
import dev.assay.tool.Effect;
import dev.assay.tool.Result;
import dev.assay.tool.Schema;
import dev.assay.tool.Tool;
import dev.assay.tool.ToolException;
import dev.assay.tool.Untrusted;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.UnknownHostException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import org.jsoup.Jsoup;

/**
 * Reads a page as text. {@code privateHosts} are those that the person has opened, as HOST or
 * HOST:PORT.
 */
public record WebFetch(List<String> privateHosts, Cancellation cancellation) implements Tool {
  private static final int MOST_REDIRECTS = 5;

  @Override
  public ToolSpec spec() {
    return new Schema().required("url", Schema.text()).of("web_fetch", "Read a web page as text.");
  }

  @Override
  public Effect effect() {
    return Effect.FETCH;
  }

  @Override
  public String subject(Arguments arguments) throws ToolException {
    return arguments.text("url");
  }

  @Override
  public String kind(Arguments arguments) throws ToolException {
    return "fetches from " + url(arguments).host();
  }

  private HttpUrl url(Arguments arguments) throws ToolException {
    return Optional.ofNullable(HttpUrl.parse(subject(arguments)))
        .orElseThrow(
            () -> new ToolException("The argument url must start with http:// or https://."));
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException {
    HttpUrl url = url(arguments);
    return new Prepared(() -> fetch(url));
  }

  private Result fetch(HttpUrl first) throws ToolException, IOException {
    HttpUrl url = first;
    for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      Download answer = get(url);
      if (answer.location() == null) {
        return read(url, answer);
      }
      HttpUrl next = url.resolve(answer.location());
      if (next == null) {
        throw new ToolException("It redirects to something that is no web address.");
      } else if (!site(next).equals(site(first))) {
        // What was approved is one host, and an address can carry data to the next.
        return Result.of("It redirects to another host. If you want that, fetch: " + next);
      }
      url = next;
    }
    throw new ToolException("It redirects more than " + MOST_REDIRECTS + " times.");
  }

  private static String site(HttpUrl url) {
    return url.host().replaceFirst("^www\\.", "");
  }

  /**
   * Connects to the very addresses that were judged, so that a name cannot change its answer in
   * between.
   */
  private Download get(HttpUrl url) throws ToolException, IOException {
    List<InetAddress> addresses;
    try {
      addresses = List.of(InetAddress.getAllByName(url.host()));
    } catch (UnknownHostException _) {
      throw new ToolException("There is no host " + url.host() + ".");
    }
    if (!addresses.stream().allMatch(Addresses::isPublic)
        && !privateHosts.contains(url.host())
        && !privateHosts.contains(url.host() + ":" + url.port())) {
      throw new ToolException(
          url.host()
              + " is at a private address. Only the person can open it, with private_hosts under"
              + " [web].");
    }
    return Download.of(
        new OkHttpClient.Builder().proxy(Proxy.NO_PROXY).dns(_ -> addresses),
        new okhttp3.Request.Builder()
            .url(url)
            .header("Accept", "text/markdown, text/html;q=0.9, text/*;q=0.8, */*;q=0.1"),
        cancellation);
  }

  private static Result read(HttpUrl url, Download answer) throws ToolException, IOException {
    String type =
        answer.type() == null ? "text/plain" : answer.type().type() + "/" + answer.type().subtype();
    if (!answer.isOk()) {
      throw new ToolException(url.host() + " answered HTTP " + answer.status() + ".");
    } else if (!type.matches("text/.*|application/.*(json|xml|javascript|yaml|toml)")) {
      throw new ToolException("It is " + type + ", which is no text.");
    }
    String text =
        type.contains("html")
            ? PageText.of(
                Jsoup.parse(
                    new ByteArrayInputStream(answer.bytes()),
                    answer.charset().map(Charset::name).orElse(null),
                    url.toString()))
            : answer.text();
    return Result.of(
        Untrusted.from(url.toString(), text)
            + (answer.isCut() ? "\n[only the first 5 MiB were read]" : ""));
  }
}
