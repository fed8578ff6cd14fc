package dev.assay.config;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Named TOML files of one kind: those built in, and the person's own, which win. */
public record Shelf(String kind, List<String> builtIn) {
  public static final Shelf THEMES =
      new Shelf(
          "themes",
          List.of(
              "default",
              "light",
              "high-contrast",
              "colour-blind-safe",
              "monochrome",
              "olive-garden-feast",
              "fiery-ocean",
              "refreshing-summer-fun",
              "ocean-blue-serenity",
              "pastel-dreamland-adventure",
              "sunny-beach-day",
              "dark-sunset",
              "fiery-red-sunset",
              "fiery-palette",
              "rustic-earthy-tones",
              "golden-summer-fields",
              "vibrant-tones"));
  public static final Shelf KEYMAPS =
      new Shelf("keymaps", List.of("default", "vim", "emacs", "screen-reader"));

  public List<String> names(Folders folders) {
    String[] own =
        requireNonNullElse(
            folders.config().resolve(kind).toFile().list((_, name) -> name.endsWith(".toml")),
            new String[0]);
    return Stream.concat(
            builtIn.stream(),
            Arrays.stream(own).map(name -> name.replaceFirst("\\.toml$", "")).sorted())
        .distinct()
        .toList();
  }

  /**
   * The default, then the built-in file of that name, then the person's: each goes over the last.
   */
  public List<Table> layers(String name, Folders folders) {
    if (!names(folders).contains(name)) {
      throw UsageException.unknown("None of the " + kind + " is called " + name, names(folders));
    }
    return Stream.concat(
            Stream.of("default", name)
                .distinct()
                .filter(builtIn::contains)
                .map(each -> Resources.toml(Shelf.class, "/" + kind + "/" + each + ".toml")),
            Stream.of(Table.read(folders.config().resolve(kind).resolve(name + ".toml"))))
        .toList();
  }
}
