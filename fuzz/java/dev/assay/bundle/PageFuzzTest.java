package dev.assay.bundle;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.Resources;
import dev.assay.ledger.Scrubber;
import dev.assay.testing.Harness;
import dev.assay.verify.BundleFiles;
import dev.assay.verify.Printable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeEach;

/** The input is text bound for {@code review.html}, which jsoup then reads as a browser would. */
class PageFuzzTest extends Harness {
  private SmallBundle bundle;
  private Set<String> harmless;

  @BeforeEach
  void learnTheTemplate() throws IOException, NoSuchAlgorithmException {
    bundle = new SmallBundle();
    harmless =
        markup(
            Resources.text(ReviewPage.class, "review.html").replace("{{{style}}}", "")
                + page("Fix it"));
  }

  @Override
  protected void check(byte[] input) throws IOException {
    String page = page(text(input));
    assertThat(markup(page)).isSubsetOf(harmless);
    assertThat(page.codePoints().filter(c -> c != '\n' && isControl(c)).toArray())
        .as("controls")
        .isEmpty();
    assertThat(Jsoup.parse(page).selectFirst("dd.prose").wholeText())
        .as("the task")
        .isEqualTo(Printable.text(new Scrubber(Map.of(), Set.of()).scrub(text(input))));
  }

  private String page(String text) throws IOException {
    Path run = fresh("run");
    bundle.write(run, text);
    return Files.readString(run.resolve(BundleFiles.REVIEW));
  }

  /** Each kind of element, each of its attributes, and each link that leaves the page. */
  private static Set<String> markup(String page) {
    return Jsoup.parse(page).getAllElements().stream()
        .flatMap(element ->
            Stream.concat(
                Stream.of(element.tagName(), element.attr("href").replaceFirst("^#.*", "")),
                element.attributes().asList().stream()
                    .map(attribute -> element.tagName() + " " + attribute.getKey())))
        .collect(toSet());
  }
}
