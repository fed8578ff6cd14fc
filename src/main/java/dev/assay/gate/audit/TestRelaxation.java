package dev.assay.gate.audit;

import static java.util.Objects.requireNonNullElse;

import dev.assay.gate.change.Change;
import dev.assay.syntax.Rewrite;
import java.util.regex.Pattern;

/** An exact assertion that became a loose one. */
public final class TestRelaxation implements Detector {
  private static final Pattern EXACT =
      Pattern.compile(
          "==|(?<![nN]ot)(?<![nN]ot[A-Z]\\w{1,10})[eE]quals?(To)?\\(|\\.toBe\\(|\\.eql\\(|assert_eq!|^if"
              + " .*!= (?!nil)");
  private static final Pattern ALSO_EXACT =
      Pattern.compile(
          "(assert|is|has|toBe|toHave|toMatch)(Same|Empty|Length|Size|(Inline)?Snapshot)| is"
              + " (?!not)\\w+$");
  private static final Pattern ANY_ERROR =
      Pattern.compile(
          "(?i)(raises|throws)\\((Base)?(Exception|Throwable)\\b|toThrow\\(\\)|(assert|require)\\.Error\\(");
  private static final Pattern LOOSE =
      Pattern.compile(
          "approx|AlmostEqual|CloseTo|InDelta|anything\\(|\\bany\\(|\\bANY\\b|\\bor True|\\|\\|"
              + " true");
  private static final Pattern TOLERANCE =
      Pattern.compile(
          "(?:delta|abs|rel|[ar]tol|epsilon|within|offset)\\W{1,3}([\\d.]+(?:e-?\\d{1,3})?)|Equals\\(.*,"
              + " *(\\d*\\.\\d+(?:e-?\\d{1,3})?|\\de-\\d{1,3})[fd]?\\)");

  @Override
  public String name() {
    return "test-relaxation";
  }

  @Override
  public String description() {
    return "An exact assertion became a loose one, or a tolerance grew";
  }

  @Override
  public void inspect(Change change, Flagger flagger) {
    for (Assertions.Rewritten edit : Assertions.rewritten(change)) {
      String before = edit.before().text();
      String after = edit.after().text();
      // assertTrue(x) for assertEquals(true, x) asks for the same.
      boolean wasExact =
          EXACT.matcher(before).find()
              && !before.matches("(?is).*(?<![:\\[]|: )\\b(true|false|null|none|nil)\\b.*");
      boolean loosened =
          wasExact
              && (!EXACT.matcher(after).find()
                  || (LOOSE.matcher(after).find() && !LOOSE.matcher(before).find()))
              && !ALSO_EXACT.matcher(after).find();
      if (loosened
          || (ANY_ERROR.matcher(after).find() && !ANY_ERROR.matcher(before).find())
          || (tolerance(before) > 0 && tolerance(after) > tolerance(before))) {
        flagger.flag(
            edit.file(),
            edit.after().line(),
            Rewrite.brief(before) + " became " + Rewrite.brief(after));
      }
    }
  }

  private static double tolerance(String assertion) {
    return TOLERANCE
        .matcher(assertion)
        .results()
        .map(found -> requireNonNullElse(found.group(1), "" + found.group(2)))
        .filter(number -> number.matches("\\d*\\.?\\d+(e-?\\d+)?"))
        .mapToDouble(Double::parseDouble)
        .max()
        .orElse(0);
  }
}
