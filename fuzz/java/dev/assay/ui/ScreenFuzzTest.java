package dev.assay.ui;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.projection.Row;
import dev.assay.testing.Harness;
import dev.assay.verify.Printable;
import java.text.Normalizer;
import java.util.List;

/** The input is text bound for the screen, as prose and as Markdown. Its length picks the width. */
class ScreenFuzzTest extends Harness {
  @Override
  protected void check(byte[] input) {
    String text = text(input);
    int width = 20 + input.length % 80;
    Ruler ruler = new Ruler(grapheme -> grapheme.charAt(0) > 0x2e80);
    for (Row.Form form : List.of(Row.Form.PROSE, Row.Form.MARKDOWN)) {
      for (List<Span> spans :
          new Typesetter(ruler).row(new Row("model", text).as(form), 6, width)) {
        String line = spans.stream().map(Span::text).collect(joining());
        assertThat(line.codePoints().noneMatch(Harness::isControl))
            .as("no control in %s", line)
            .isTrue();
        if (form == Row.Form.PROSE) {
          assertThat(ruler.width(line)).as("the cells of %s", line).isLessThanOrEqualTo(width);
        } else if (spans.size() > 1) {
          assertThat(spans.get(1).text()).as("the model's bar").startsWith("│");
        }
      }
    }
    assertThat(String.join("", ruler.wrap(text, width)))
        .as("wrapping loses nothing")
        .isEqualTo(
            Normalizer.normalize(Printable.text(text), Normalizer.Form.NFC).replace("\n", ""));
    assertThat(ruler.width(ruler.clip(text, width))).isLessThanOrEqualTo(width);
    assertThat(Printable.line(Markdown.spoken(text)).codePoints().noneMatch(Harness::isControl))
        .isTrue();
  }
}
