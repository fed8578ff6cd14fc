package dev.assay.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Harness;
import dev.assay.ui.keys.Action;
import dev.assay.ui.keys.Key;
import dev.assay.ui.keys.Keymap;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/**
 * The input is the {@code assay.toml} of a project that nobody has trusted, with its theme and
 * keys.
 */
class SettingsFuzzTest extends Harness {
  private Folders folders;
  private List<Table> defaultKeys;

  @BeforeEach
  void layOut() throws IOException {
    folders = new Folders(folder, fresh("config"), fresh("state"));
    defaultKeys = Shelf.KEYMAPS.layers("default", folders);
  }

  @Override
  protected void check(byte[] input) throws IOException {
    Optional<List<Boolean>> outcome = load(input);
    if (isSavedOnUnix(input) && !text(input).contains("'''") && !text(input).contains("\"\"\"")) {
      assertThat(load(savedOnWindows(input))).as("with CRLF").isEqualTo(outcome);
    }
  }

  /** Which settings have a value; nothing if the file is refused. */
  private Optional<List<Boolean>> load(byte[] file) throws IOException {
    Files.write(folder.resolve(Settings.FILE), file);
    try {
      Settings settings = Settings.load(Map.of(), Map.of(), folder, folders);
      assertThat(settings.permission()).isEqualTo(Permission.ASK);
      assertThat(settings.containment()).isEqualTo(Containment.STANDARD);
      assertThat(
              Stream.of("allow", "readable", "writable")
                  .flatMap(list -> settings.rules(list).stream()))
          .isEmpty();
      assertThat(settings.find(Setting.BASE_URL).or(() -> settings.find(Setting.LOCAL_ENDPOINT)))
          .isEmpty();
      assertThat(settings.hooks(Settings.Layer.PROJECT).keys()).isEmpty();
      assertThat(Stream.concat(settings.servers().stream(), settings.providers().stream()))
          .allMatch(table -> table.keys().isEmpty());
      for (String colour : Theme.named("default", settings.theme(), folders).colours().values()) {
        assertThat(colour.startsWith("#") ? Theme.nearestOf256(colour) : 16).isBetween(16, 255);
      }
      Keymap keymap =
          new Keymap(Stream.concat(defaultKeys.stream(), settings.keys().stream()).toList());
      for (Action action : Action.all()) {
        assertThat(keymap.find(action.getClass(), new Key(keymap.keyOf(action))).orElseThrow())
            .as("what its key does")
            .isEqualTo(action);
      }
      return Optional.of(
          Stream.of(Setting.values()).map(setting -> settings.find(setting).isPresent()).toList());
    } catch (UsageException e) {
      assertThat(e).message().contains(Settings.FILE);
      return Optional.empty();
    }
  }
}
