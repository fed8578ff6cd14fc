package dev.assay.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.Folders;
import dev.assay.config.Preferences;
import dev.assay.config.Theme;
import dev.assay.exec.Trash;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.PersonAnswered;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.ledger.Scrubber;
import dev.assay.projection.RunView;
import dev.assay.session.Feed;
import dev.assay.session.Request;
import dev.assay.session.Update;
import dev.assay.testing.Desk;
import dev.assay.testing.Ran;
import dev.assay.ui.keys.Action;
import dev.assay.ui.keys.Key;
import dev.assay.ui.keys.Keymap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

/** No key changes a gate result or a verdict, other than by a recorded answer to a prompt. */
class KeySequenceTest {
  private static final Keymap KEYMAP =
      Keymap.named(
          "default", List.of(), new Folders(Path.of("none"), Path.of("none"), Path.of("none")));

  private Path folder;
  private Records records;
  private List<Entry> entries;

  @BeforeProperty
  void recordARunWithQuestions() throws IOException {
    folder = Files.createTempDirectory("keys");
    Ran demo = new Desk(folder).assay("demo", "--json");
    try (Ledger ledger =
        new Ledger(
            folder.resolve("asked"), new Scrubber(Map.of(), Set.of()), InstantSource.system())) {
      for (Entry entry : demo.entries()) {
        ledger.append(entry.by(), entry.event());
        if (entry.event() instanceof ToolCalled) {
          int asked =
              ledger
                  .append(
                      Provenance.HARNESS,
                      new PersonAsked(entry.seq() % 3 > 0, "\u8a31\u53ef? \u001b[2J", "+a\n-b"))
                  .seq();
          ledger.append(Provenance.PERSON, new PersonAnswered(asked, true, ""));
        }
      }
      records = new Records(ledger.chain());
      entries = records.all().toList();
    }
  }

  @AfterProperty
  void remove() throws IOException {
    Trash.delete(folder);
  }

  @Provide
  Arbitrary<List<Key>> keys() {
    Stream<String> bound = Action.all().stream().flatMap(action -> KEYMAP.keysOf(action).stream());
    return Arbitraries.oneOf(
            Arbitraries.of(Stream.concat(bound, Key.NAMED.stream()).toList()),
            Arbitraries.chars().map(String::valueOf))
        .map(Key::new)
        .list()
        .ofMaxSize(120);
  }

  @Property(tries = 300, seed = "41")
  void keysOnlyAnswerTheOpenQuestionOrStopWork(
      @ForAll("keys") List<Key> keys,
      @ForAll @IntRange(min = 1, max = 200) int width,
      @ForAll @IntRange(min = 1, max = 60) int height,
      @ForAll Feed.Kind kind,
      @ForAll boolean isSpoken) {
    Transcript watched = new Transcript();
    RunView untouched = new RunView();
    Feed feed = new StillFeed(kind);
    Look look = new Look(new Theme(Map.of()), KEYMAP, Look.Colours.NONE, false, false, isSpoken);
    Scene scene =
        new Scene(
            watched,
            feed,
            look,
            new Typesetter(new Ruler(grapheme -> grapheme.charAt(0) > 0x2e80)),
            () -> List.of("sent"),
            new Preferences(Map.of(), Map.of("ASSAY_HOME", folder.toString()), folder),
            "",
            0,
            Instant.EPOCH,
            width,
            height);
    UiState state = UiState.start(kind);
    watched.accept(new Update.Began(records));
    Iterator<Entry> coming = entries.iterator();
    for (Key key : keys) {
      if (coming.hasNext()) {
        Update.Recorded update = new Update.Recorded(coming.next());
        watched.accept(update);
        untouched.accept(update.entry());
        state = Reducer.heard(state, scene, update);
      }
      Step step = Reducer.press(state, scene, key);
      state = step.state();
      if (step.intent().orElse(null) instanceof Step.Send(Request.Answer answer)) {
        assertThat(answer.asked()).isEqualTo(watched.view().question().orElseThrow().record());
      }
      assertThat(Layout.of(state, scene).spans())
          .noneMatch(placed -> placed.span().text().chars().anyMatch(Character::isISOControl));
    }
    assertThat(watched.view()).usingRecursiveComparison().isEqualTo(untouched);
  }
}
