package dev.assay.ui.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/**
 * Reads keys as xterm's control sequences describe them. Lanterna's reader takes a paste for keys,
 * Ctrl+J for Enter, and breaks on a sequence that arrives in two parts.
 */
public final class KeyReader {
  private static final int ESCAPE = 0x1b;
  private static final int ESCAPE_WAIT_MS = 40;
  private static final int SEQUENCE_WAIT_MS = 500;
  private static final int BURST_WAIT_MS = 5;
  private static final int LONGEST_PASTE = 1 << 20;
  private static final String PASTE_END = "\u001b[201~";
  private static final Map<String, String> NAMES =
      Map.ofEntries(
          Map.entry("A", "up"),
          Map.entry("B", "down"),
          Map.entry("C", "right"),
          Map.entry("D", "left"),
          Map.entry("H", "home"),
          Map.entry("F", "end"),
          Map.entry("P", "f1"),
          Map.entry("Q", "f2"),
          Map.entry("R", "f3"),
          Map.entry("S", "f4"),
          Map.entry("Z", "shift+tab"),
          Map.entry("1~", "home"),
          Map.entry("7~", "home"),
          Map.entry("4~", "end"),
          Map.entry("8~", "end"),
          Map.entry("3~", "delete"),
          Map.entry("5~", "pageup"),
          Map.entry("6~", "pagedown"),
          Map.entry("11~", "f1"),
          Map.entry("12~", "f2"),
          Map.entry("13~", "f3"),
          Map.entry("14~", "f4"),
          Map.entry("15~", "f5"),
          Map.entry("17~", "f6"),
          Map.entry("18~", "f7"),
          Map.entry("19~", "f8"),
          Map.entry("20~", "f9"),
          Map.entry("21~", "f10"),
          Map.entry("23~", "f11"),
          Map.entry("24~", "f12"));

  private final InputStream in;
  private final Deque<Key> ready = new ArrayDeque<>();
  private int held = -1;

  public KeyReader(InputStream in) {
    this.in = in;
  }

  /** Waits for the next key. Throws {@link EOFException} once the terminal has gone. */
  public Key next() throws IOException, InterruptedException {
    if (ready.isEmpty()) {
      int first = read();
      if (first == ESCAPE) {
        return escaped();
      }
      if (!isText(first)) {
        return plain(first);
      }
      takeRun(first);
    }
    return ready.remove();
  }

  /** Nobody types a line and the start of the next in an instant, so that is a paste. */
  private void takeRun(int first) throws IOException, InterruptedException {
    StringBuilder run = new StringBuilder(character(first));
    int last = first;
    while (run.length() < LONGEST_PASTE
        && arrives(last == '\r' || last == '\n' || run.length() > 200 ? BURST_WAIT_MS : 0)) {
      last = read();
      if (!isText(last)) {
        held = last;
        break;
      }
      run.append(character(last));
    }
    if (lines(run.toString()).strip().contains("\n")) {
      ready.add(new Key(Key.BURST, lines(run.toString())));
    } else {
      run.codePoints().mapToObj(KeyReader::plain).forEach(ready::add);
    }
  }

  /** The keys that would have typed a burst, for where it is no text. */
  public static List<Key> keysOf(Key burst) {
    return burst.text().replace('\n', '\r').codePoints().mapToObj(KeyReader::plain).toList();
  }

  private static boolean isText(int code) {
    return code == '\r' || code == '\n' || code == '\t' || (code >= ' ' && code != 0x7f);
  }

  private static String lines(String text) {
    return text.replace("\r\n", "\n").replace('\r', '\n');
  }

  private static Key plain(int code) {
    return new Key(
        switch (code) {
          case '\r' -> "enter";
          case '\t' -> "tab";
          case ESCAPE -> "escape";
          case '\b', 0x7f -> "backspace";
          default ->
              code < ' '
                  ? "ctrl+" + Character.toLowerCase((char) (code + '@'))
                  : Character.toString(code);
        });
  }

  private Key escaped() throws IOException, InterruptedException {
    int second = arrives(ESCAPE_WAIT_MS) ? read() : -1;
    if (second < 0 || second == ESCAPE) {
      held = second;
      return plain(ESCAPE);
    } else if (second != '[' && second != 'O') {
      return new Key("alt+" + plain(character(second).codePointAt(0)).name());
    }
    StringBuilder parameters = new StringBuilder();
    while (parameters.length() < 32 && arrives(SEQUENCE_WAIT_MS)) {
      int next = read();
      if (next == '[' && parameters.isEmpty()) {
        // The Linux console's F1 to F5.
        return new Key("f" + (read() - 'A' + 1));
      } else if (next >= '@') {
        return parameters.toString().equals("200")
            ? paste()
            : sequence(parameters.toString().split(";", -1), (char) next);
      }
      parameters.append((char) next);
    }
    return new Key("unknown");
  }

  private static Key sequence(String[] parameters, char last) {
    int held =
        parameters.length > 1 && parameters[1].matches("\\d{1,3}")
            ? Integer.parseInt(parameters[1]) - 1
            : 0;
    String code =
        last == 'u'
            ? parameters[0]
            : parameters.length == 3 && parameters[0].equals("27") ? parameters[2] : "";
    String name =
        code.matches("\\d{1,4}")
            ? plain(Integer.parseInt(code)).name()
            : NAMES.getOrDefault((last == '~' ? parameters[0] : "") + last, "unknown");
    return new Key(
        ((held & 4) > 0 ? "ctrl+" : "")
            + ((held & 2) > 0 ? "alt+" : "")
            + ((held & 1) > 0 ? "shift+" : "")
            + name);
  }

  private Key paste() throws IOException {
    StringBuilder text = new StringBuilder();
    boolean tooLong = false;
    while (text.indexOf(PASTE_END, Math.max(0, text.length() - PASTE_END.length())) < 0) {
      text.append(character(read()));
      if (text.length() > LONGEST_PASTE + PASTE_END.length()) {
        tooLong = true;
        text.delete(0, text.length() - PASTE_END.length());
      }
    }
    return tooLong
        ? new Key(Key.OVERFLOW)
        : new Key(Key.PASTE, lines(text.substring(0, text.length() - PASTE_END.length())));
  }

  private String character(int first) throws IOException {
    byte[] bytes = new byte[first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : first >= 0xc0 ? 2 : 1];
    bytes[0] = (byte) first;
    for (int at = 1; at < bytes.length; at++) {
      int next = read();
      if ((next & 0xc0) != 0x80) {
        // The character is broken. What follows may be Ctrl+C, or the end of a paste.
        held = next;
        return new String(bytes, 0, at, UTF_8);
      }
      bytes[at] = (byte) next;
    }
    return new String(bytes, UTF_8);
  }

  private int read() throws IOException {
    int next = held >= 0 ? held : in.read();
    held = -1;
    if (next < 0) {
      throw new EOFException();
    }
    return next;
  }

  private boolean arrives(int withinMs) throws IOException, InterruptedException {
    for (int waited = 0; held < 0 && in.available() == 0; waited++) {
      if (waited == withinMs) {
        return false;
      }
      Thread.sleep(1);
    }
    return true;
  }
}
