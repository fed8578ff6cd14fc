package dev.assay.config;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The colour of each kind of text: {@code default}, an ANSI name, or {@code #rrggbb}. */
public record Theme(Map<String, String> colours) {
  public static final String BACKGROUND = "background";

  private static final List<String> INKS =
      List.of(
          BACKGROUND,
          "plain",
          "muted",
          "narrative",
          "good",
          "warning",
          "bad",
          "label",
          "rule",
          "added",
          "removed",
          "code");
  private static final Pattern COLOUR =
      Pattern.compile(
          "default|#\\p{XDigit}{6}|(black|red|green|yellow|blue|magenta|cyan|white)(_bright)?");

  /** The theme of that name, with the person's {@code [theme]} over it. */
  public static Theme named(String name, List<Table> own, Folders folders) {
    Map<String, String> colours = new HashMap<>();
    for (Table layer :
        Stream.concat(Shelf.THEMES.layers(name, folders).stream(), own.stream()).toList()) {
      for (String ink : layer.only(INKS).keys()) {
        if (!COLOUR.matcher(layer.text(ink)).matches()) {
          throw new UsageException(
              layer.where(ink)
                  + " is \""
                  + layer.text(ink)
                  + "\"; accepted: default, #rrggbb, or an ANSI name such as green or"
                  + " black_bright");
        }
        colours.put(ink, layer.text(ink));
      }
    }
    return new Theme(Map.copyOf(colours));
  }

  public String colour(String ink) {
    return requireNonNull(colours.get(ink));
  }

  /** The closest of xterm's colour cube and grey ramp, which are the same on every terminal. */
  public static int nearestOf256(String colour) {
    int wanted = HexFormat.fromHexDigits(colour, 1, 7);
    return IntStream.range(16, 256)
        .boxed()
        .min(
            Comparator.comparingInt(index ->
                IntStream.of(16, 8, 0)
                    .map(shift -> (wanted >> shift & 255) - (shadeOf(index) >> shift & 255))
                    .map(gap -> gap * gap)
                    .sum()))
        .orElseThrow();
  }

  /** The red, green and blue of one of those. */
  public static int shadeOf(int index) {
    return index >= 232
        ? 0x010101 * (8 + 10 * (index - 232))
        : IntStream.of(36, 6, 1)
            .map(place -> (index - 16) / place % 6)
            .reduce(0, (rgb, level) -> rgb << 8 | (level == 0 ? 0 : 55 + 40 * level));
  }
}
