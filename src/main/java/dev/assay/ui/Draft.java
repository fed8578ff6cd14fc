package dev.assay.ui;

import dev.assay.ui.keys.EditAction;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;

/**
 * Text that is being typed.
 *
 * @param cut what was last cut from it
 */
public record Draft(String text, int caret, String cut) {
  static final Draft EMPTY = new Draft("", 0, "");

  Draft replacedBy(String other) {
    return new Draft(other, other.length(), cut);
  }

  Draft typed(String more) {
    return spliced(caret, caret, more);
  }

  Draft spliced(int from, int to, String other) {
    return new Draft(
        text.substring(0, from) + other + text.substring(to), from + other.length(), cut);
  }

  /** What an action that only edits makes of it; any other leaves it as it is. */
  Draft edited(EditAction action) {
    return switch (action) {
      case NEW_LINE -> typed("\n");
      case LEFT -> at(previous());
      case RIGHT -> at(next());
      case WORD_LEFT -> at(wordStart(Character::isLetterOrDigit));
      case WORD_RIGHT -> at(wordEnd());
      case LINE_START -> at(lineStart(caret));
      case LINE_END -> at(lineEnd(caret));
      case PREVIOUS_LINE -> isOnFirstLine() ? this : inLineOf(lineStart(caret) - 1);
      case NEXT_LINE -> isOnLastLine() ? this : inLineOf(lineEnd(caret) + 1);
      case DELETE_BACK -> spliced(previous(), caret, "");
      case DELETE, DELETE_OR_EXIT -> spliced(caret, next(), "");
      case CUT_WORD -> cutting(wordStart(c -> !Character.isWhitespace(c)), caret);
      case CUT_NEXT_WORD -> cutting(caret, wordEnd());
      case CUT_TO_START -> cutting(lineStart(caret), caret);
      case CUT_TO_END -> cutting(caret, lineEnd(caret) == caret ? next() : lineEnd(caret));
      case PUT_BACK -> typed(cut);
      case SEND, HISTORY, COMPLETE, EDITOR, SCROLL_UP, SCROLL_DOWN, PANES, DISMISS -> this;
    };
  }

  Draft cutting(int from, int to) {
    return from == to
        ? this
        : new Draft(text.substring(0, from) + text.substring(to), from, text.substring(from, to));
  }

  boolean isOnFirstLine() {
    return lineStart(caret) == 0;
  }

  boolean isOnLastLine() {
    return lineEnd(caret) == text.length();
  }

  /** Where the run of characters that ends at the caret begins. */
  int tokenStart() {
    int at = caret;
    while (at > 0 && !Character.isWhitespace(text.charAt(at - 1))) {
      at--;
    }
    return at;
  }

  private Draft at(int index) {
    return new Draft(text, index, cut);
  }

  private Draft inLineOf(int index) {
    int wanted = Math.min(lineEnd(index), lineStart(index) + caret - lineStart(caret));
    return at(
        wanted < text.length() && Character.isLowSurrogate(text.charAt(wanted))
            ? wanted - 1
            : wanted);
  }

  private int previous() {
    return caret == 0 ? 0 : characters().preceding(caret);
  }

  private int next() {
    return caret == text.length() ? caret : characters().following(caret);
  }

  private java.text.BreakIterator characters() {
    java.text.BreakIterator characters = java.text.BreakIterator.getCharacterInstance(Locale.ROOT);
    characters.setText(text);
    return characters;
  }

  private int lineStart(int index) {
    return text.lastIndexOf('\n', index - 1) + 1;
  }

  private int lineEnd(int index) {
    return text.indexOf('\n', index) < 0 ? text.length() : text.indexOf('\n', index);
  }

  private int wordStart(IntPredicate inWord) {
    int at = caret;
    for (boolean wanted : List.of(false, true)) {
      while (at > 0 && inWord.test(text.codePointBefore(at)) == wanted) {
        at = text.offsetByCodePoints(at, -1);
      }
    }
    return at;
  }

  private int wordEnd() {
    int at = caret;
    for (boolean wanted : List.of(false, true)) {
      while (at < text.length() && Character.isLetterOrDigit(text.codePointAt(at)) == wanted) {
        at = text.offsetByCodePoints(at, 1);
      }
    }
    return at;
  }
}
