package dev.assay.ui;

import static org.assertj.core.api.Assertions.assertThat;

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
import dev.assay.session.Request;
import dev.assay.testing.Desk;
import dev.assay.testing.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
  private static final Keymap KEYMAP = new Keymap(List.of());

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
    Stream<String> bound =
        Arrays.stream(Action.values()).flatMap(action -> KEYMAP.keysOf(action).stream());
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
      @ForAll @IntRange(min = 1, max = 60) int height) {
    RunView watched = new RunView();
    RunView untouched = new RunView();
    Ruler ruler = new Ruler(grapheme -> grapheme.charAt(0) > 0x2e80);
    Scene scene =
        new Scene(
            watched, records, Optional.empty(), "", 0, Instant.EPOCH, KEYMAP, ruler, width, height);
    UiState state = UiState.START;
    Iterator<Entry> coming = entries.iterator();
    for (Key key : keys) {
      if (coming.hasNext()) {
        Entry entry = coming.next();
        watched.accept(entry);
        untouched.accept(entry);
        state = entry.event() instanceof PersonAsked ? Reducer.asked(state) : state;
      }
      Reducer.Step step = Reducer.press(state, scene, key);
      state = step.state();
      if (step.intent().orElse(null) instanceof Reducer.Intent.Send(Request request)
          && request instanceof Request.Answer answer) {
        assertThat(answer.asked()).isEqualTo(watched.question().orElseThrow().record());
      }
      assertThat(Layout.of(state, scene).spans())
          .noneMatch(placed -> placed.span().text().chars().anyMatch(Character::isISOControl));
    }
    assertThat(List.of(watched.gates(), watched.status(), watched.actions()))
        .isEqualTo(List.of(untouched.gates(), untouched.status(), untouched.actions()));
  }
}
