package dev.assay.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.UsageException;
import dev.assay.testing.Harness;
import dev.assay.workspace.Diff;
import dev.assay.workspace.PatchFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.diff.Edit;
import org.eclipse.jgit.diff.EditList;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;

/**
 * The input is a patch. It is also a file's old and new text, on either side of a line {@code
 * ====}.
 */
class PatchFuzzTest extends Harness {
  @Override
  protected void check(byte[] input) throws IOException, ToolException {
    String[] sides = text(input).split("====\n", 2);
    if (sides.length == 2
        && !sides[0].equals(sides[1])
        && !text(input).matches("(?s).*[\\x00\r\uFEFF].*")) {
      roundTrip(sides[0], sides[1]);
    }
    try {
      for (FilePatch file : PatchParser.parse(text(input))) {
        file.applyTo(new Content("one\ntwo\n\nthree"));
      }
    } catch (ToolException e) {
      assertThat(e).message().isNotBlank();
    }
    if (isSavedOnUnix(input) && text(input).contains("\n+++ ") && text(input).endsWith("\n")) {
      assertThat(handedOver(savedOnWindows(input))).as("with CRLF").isEqualTo(handedOver(input));
    } else {
      handedOver(input);
    }
  }

  private static Optional<Diff> handedOver(byte[] patch) throws IOException {
    try {
      return Optional.of(PatchFile.read(new ByteArrayInputStream(patch), "patch").diff());
    } catch (UsageException _) {
      return Optional.empty();
    }
  }

  /** JGit writes the difference, and both of our readers have to get it back. */
  private static void roundTrip(String before, String after) throws IOException, ToolException {
    RawText old = new RawText(before.getBytes(UTF_8));
    RawText edited = new RawText(after.getBytes(UTF_8));
    EditList edits = new HistogramDiff().diff(RawTextComparator.DEFAULT, old, edited);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (DiffFormatter formatter = new DiffFormatter(out)) {
      formatter.format(edits, old, edited);
    }
    String patch = "--- a/f\n+++ b/f\n" + out.toString(UTF_8);

    assertThat(PatchParser.parse(patch).getFirst().applyTo(new Content(Content.raw(before))).text())
        .as(patch)
        .isEqualTo(after);
    List<Diff.File> files = Diff.parse(patch).files();
    assertThat(files).hasSize(1);
    assertThat(files.getFirst().removed()).hasSize(edits.stream().mapToInt(Edit::getLengthA).sum());
    assertThat(files.getFirst().added())
        .hasSize(edits.stream().mapToInt(Edit::getLengthB).sum())
        .allMatch(line -> line.text().equals(edited.getString(line.after() - 1)));
  }
}
