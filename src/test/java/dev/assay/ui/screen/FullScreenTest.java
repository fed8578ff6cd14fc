package dev.assay.ui.screen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.bundle.Export;
import dev.assay.bundle.SigningKey;
import dev.assay.config.Folders;
import dev.assay.exec.Cancellation;
import dev.assay.exec.Programs;
import dev.assay.gate.Verdicts;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.FeedbackSent;
import dev.assay.ledger.Event.PersonAnswered;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.ledger.Scrubber;
import dev.assay.ledger.Stop;
import dev.assay.projection.RunView;
import dev.assay.session.Feed;
import dev.assay.session.PastRun;
import dev.assay.session.Progress;
import dev.assay.session.Questions;
import dev.assay.session.Session;
import dev.assay.session.Work;
import dev.assay.testing.DeskTest;
import dev.assay.verify.Verification;
import dev.assay.verify.Verifier;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FullScreenTest extends DeskTest {
  private final Cancellation cancellation = new Cancellation();
  private final Semaphore go = new Semaphore(0);
  private Ledger ledger;
  private Questions questions;

  private Feed pastDemo() {
    Path bundle = desk.assay("demo", "--json").bundle();
    return new PastRun(bundle, (Verification.Intact) Verifier.verify(bundle));
  }

  private Session live(Runnable job) {
    Scrubber scrubber = new Scrubber(Map.of(), Set.of());
    ledger = new Ledger(desk.home().resolve("run"), scrubber, InstantSource.system());
    ledger.append(
        Provenance.PERSON,
        new RunStarted("run", "The task", "local:m", "/project", "ask", "off", 9, 3, "0"));
    questions = new Questions(ledger, cancellation, true);
    Session session = new Session(ledger, questions, new Progress(scrubber), cancellation);
    session.start(
        new Work() {
          @Override
          public RunEnded run() {
            job.run();
            Verdicts.reach(ledger);
            return new RunEnded(Stop.COMPLETED, "");
          }

          @Override
          public void skip() {}

          @Override
          public void abandon() {}

          @Override
          public void release() {}
        },
        view ->
            new Export(
                    ledger,
                    view,
                    SigningKey.load(
                        new Programs(desk.environment()), Folders.from(desk.environment())))
                .write());
    return session;
  }

  private void tell(String text) {
    ledger.append(Provenance.HARNESS, new FeedbackSent(text));
  }

  @ParameterizedTest
  @CsvSource({"120, 40", "70, 50"})
  void aReviewHasItsHeaderFourPanesAndEvidence(int width, int height) throws InterruptedException {
    try (Viewer viewer = new Viewer(pastDemo(), width, height)) {
      String frame = viewer.sees("to check");
      assertThat(frame.lines().findFirst().orElseThrow())
          .contains("Make the failing leap-year test pass")
          .endsWith("verified");
      assertThat(frame)
          .contains(
              "attempt 2/3",
              " plan ",
              "[actions]",
              " gates ",
              " status ",
              "[x]  Make it pass",
              "1 verified, 0 refused",
              "review.html");
    }
  }

  @Test
  void keysFilterExpandMoveAndHelp() throws Exception {
    try (Viewer viewer = new Viewer(pastDemo(), 110, 40)) {
      viewer.sees("to check");
      viewer.type("/read_file\n");
      assertThat(viewer.sees("filter: read_file  ")).contains(" 2/2 ");
      viewer.type("k\n");
      assertThat(viewer.sees("[detail]"))
          .contains("input path", "calendar.sh", "tool.finished", "as stored");
      viewer.type("\u001b\u001b\t");
      viewer.sees("[plan]");
      viewer.type("?");
      viewer.sees("Freeze the view");
      viewer.type("qo");
      viewer.sees("Cannot open it");
      viewer.resize(40, 8);
      viewer.type("\t");
      viewer.sees("[gates]");
      viewer.type("q");
      assertThat(viewer.linesAtTheEnd()).contains("verdict:   verified");
    }
  }

  @Test
  void questionsAreAnsweredOnTheScreenAndRecorded() throws InterruptedException {
    Session session =
        live(
            () -> {
              questions.ask(new PersonAsked(true, "Allow the first?", "+added line"));
              questions.ask(new PersonAsked(true, "Allow the second?", ""));
              questions.ask(new PersonAsked(false, "Which colour?", ""));
            });
    try (Viewer viewer = new Viewer(session, 100, 30)) {
      viewer.sees("+added line");
      viewer.type("y");
      viewer.sees("Allow the second?");
      viewer.type("n");
      viewer.sees("Which colour?");
      viewer.type("quince\n");
      viewer.sees("to check");
    }
    assertThat(session.records().all().filter(entry -> entry.event() instanceof PersonAnswered))
        .extracting(Entry::by, Entry::event)
        .containsExactly(
            tuple(Provenance.PERSON, new PersonAnswered(2, true, "")),
            tuple(Provenance.PERSON, new PersonAnswered(4, false, "")),
            tuple(Provenance.PERSON, new PersonAnswered(6, true, "quince")));
  }

  @Test
  void aFrozenViewStaysWhileTheRunGoesOn() throws InterruptedException {
    Session session =
        live(
            () -> {
              go.acquireUninterruptibly();
              tell("later");
            });
    try (Viewer viewer = new Viewer(session, 100, 30)) {
      viewer.sees("The task");
      viewer.type("p");
      viewer.sees("frozen");
      go.release();
      assertThat(viewer.sees("frozen, 4 new")).doesNotContain("later");
      viewer.type("p");
      viewer.sees("later");
    }
  }

  @Test
  void controlCCancelsTheRun() throws Exception {
    try (Viewer viewer = new Viewer(live(() -> cancellation.sleep(Duration.ofDays(1))), 100, 30)) {
      viewer.sees("running");
      viewer.type("\u0003");
      assertThat(viewer.linesAtTheEnd()).contains("stop:      cancelled", "bundle:");
    }
  }

  @Test
  void theLiveViewEqualsTheReplayedOne() {
    RunView seenLive = new RunView();
    List<Entry> demo = pastDemo().records().all().toList();
    Session session =
        live(
            () -> {
              ledger.listen(seenLive::accept);
              demo.subList(1, demo.size() - 1)
                  .forEach(entry -> ledger.append(entry.by(), entry.event()));
            });
    Path bundle = session.await().bundle().orElseThrow().folder();
    RunView replayed = new RunView();
    new Records(((Verification.Intact) Verifier.verify(bundle)).chain())
        .all()
        .forEach(replayed::accept);
    assertThat(replayed.actions()).hasSizeGreaterThan(20);
    assertThat(replayed).usingRecursiveComparison().isEqualTo(seenLive);
  }
}
