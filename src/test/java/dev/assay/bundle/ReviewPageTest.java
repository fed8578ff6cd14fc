package dev.assay.bundle;

import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.edit;
import static dev.assay.testing.Turn.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import dev.assay.testing.Toolchain;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** The review page in real Chromium. */
class ReviewPageTest extends DeskTest {
  private static final String HOSTILE =
      "<img src=x onerror=\"document.title='run'\"><script>document.title='run'</script>";

  private ChromeDriver chromium() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Toolchain.require("chromium").toFile())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + desk.home().resolve("chromium"));
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    return new ChromeDriver(
        new ChromeDriverService.Builder()
            .usingDriverExecutable(Toolchain.require("chromedriver").toFile())
            .build(),
        options);
  }

  @Test
  void showsTheEvidenceAsTextByKeyboardInLightAndDark() throws IOException {
    Toolchain.require("node");
    desk.put("sign.js", "exports.sign = (n) => {\n  return 0;\n};\n");
    desk.put(
        "sign.test.js",
        "require('node:test')('one', () => require('node:assert').equal(require('./sign').sign(4),"
            + " 1));\n");
    Ran ran =
        desk.task(
            edit(
                "sign.js",
                "  return 0;",
                "  if (n < 0) {\n    return -1; // " + HOSTILE + "\n  }\n  return Math.sign(n);"),
            call("claim", Map.of("record", 1, "kind", "run.started", "predicate", "attempts == 1")),
            say(HOSTILE));
    ChromeDriver browser = chromium();
    try {
      browser.get(ran.bundle().resolve("review.html").toUri().toString());
      assertThat(browser.findElement(By.tagName("h1")).getText()).isEqualTo("Verdict: unproven");
      assertThat(browser.findElement(By.tagName("body")).getText())
          .contains(HOSTILE, "narrative", "signature", "contents");
      assertThat(browser.findElements(By.cssSelector("img, script, link, iframe"))).isEmpty();
      assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
          .isEqualTo(0L);
      assertThat(browser.findElement(By.xpath("//td[mark]")).getText()).contains("return -1");
      assertThat(browser.findElements(By.cssSelector("a[href^='#']")))
          .isNotEmpty()
          .allMatch(link ->
              browser.findElements(By.cssSelector(link.getDomAttribute("href"))).size() == 1);

      for (int tabs = 0;
          tabs < 100 && !browser.switchTo().activeElement().getTagName().equals("summary");
          tabs++) {
        new Actions(browser).sendKeys(Keys.TAB).perform();
      }
      int open = browser.findElements(By.cssSelector("details[open]")).size();
      new Actions(browser).sendKeys(Keys.ENTER).perform();
      assertThat(browser.findElements(By.cssSelector("details[open]")).size()).isNotEqualTo(open);

      assertThat(Stream.of("light", "dark").map(scheme -> background(browser, scheme)))
          .doesNotHaveDuplicates();
    } finally {
      browser.quit();
    }
  }

  private static String background(ChromeDriver browser, String scheme) {
    browser.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    return browser.findElement(By.tagName("body")).getCssValue("background-color");
  }
}
