package dev.assay.session;

import dev.assay.context.Keywords;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.ChangedFile;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.PromptSet;
import dev.assay.ledger.Records;
import dev.assay.projection.Conversation;
import dev.assay.verify.Verdict;
import dev.assay.verify.Verification;
import dev.assay.verify.Verifier;
import dev.assay.verify.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What a workspace's earlier runs were about, and how they came out. */
public record PastWork(RunStore store, Path workspace) {
  private static final int MOST_LOOKED_AT = 1000;
  private static final int MOST_RECALLED = 3;

  private record Past(StoredRun run, StoredRun.Summary summary) {}

  private static Stream<Past> ended(RunStore store) {
    return store.all().stream()
        .limit(MOST_LOOKED_AT)
        .map(run -> new Past(run, run.summary()))
        .filter(past -> past.summary().verdict() != null);
  }

  private Stream<Past> ended() {
    return ended(store).filter(past -> past.summary().workspace().equals(workspace.toString()));
  }

  /**
   * The runs of a mode, in any workspace, whose task has a third of its words in common with this
   * one. The nearest come first.
   */
  public static Stream<PastRun> like(String task, String mode, RunStore store) {
    // A summary has only the start of a long task.
    Set<String> words =
        Keywords.of(task.substring(0, Math.min(task.length(), StoredRun.SUMMED_UP)));
    return Keywords.rank(
            task,
            ended(store).filter(past -> past.summary().mode().equals(mode)).toList(),
            past -> past.summary().task())
        .stream()
        .filter(past -> {
          Set<String> others = Keywords.of(past.summary().task());
          return 3 * others.stream().filter(words::contains).count()
              >= Math.max(words.size(), others.size());
        })
        .flatMap(past -> intact(past.run()));
  }

  /** The runs whose tasks are nearest to the words, each in a few lines. */
  public List<String> about(String words) {
    return Keywords.rank(words, ended().toList(), past -> past.summary().task()).stream()
        .flatMap(past -> intact(past.run()))
        // A task that a hook kept from the model has no prompt.
        .filter(run ->
            run.records().start().kind().isTheModels()
                && run.records().last(PromptSet.class).isPresent())
        .limit(MOST_RECALLED)
        .map(PastWork::describe)
        .toList();
  }

  /** Newest first. The verdict is the one that the verifier reaches now. */
  public Stream<Records> verified(Set<String> except) {
    return ended()
        .filter(past ->
            Words.of(Verdict.VERIFIED).equals(past.summary().verdict())
                && !except.contains(past.run().name()))
        .flatMap(past -> intact(past.run()))
        .filter(run ->
            run.conclusion().verdict().verdict() == Verdict.VERIFIED
                && run.records().start().kind().isTheModels())
        .map(PastRun::records);
  }

  private static Stream<PastRun> intact(StoredRun run) {
    return Verifier.verify(run.folder()) instanceof Verification.Intact intact
        ? Stream.of(PastRun.of(run.folder(), intact))
        : Stream.empty();
  }

  private static String describe(PastRun run) {
    Records records = run.records();
    return "Run "
        + records.start().run()
        + ", "
        + Words.of(run.conclusion().verdict().verdict())
        + ": "
        + Conversation.clip(records.start().task(), 300)
        + records
            .last(ChangeCaptured.class)
            .filter(change -> !change.files().isEmpty())
            .map(change ->
                "\n  Changed: "
                    + Words.some(change.files().stream().map(ChangedFile::path).toList()))
            .orElse("")
        + records
            .last(ModelReplied.class)
            .map(reply ->
                "\n  It said: " + Conversation.clip(reply.text().strip(), 500).replace('\n', ' '))
            .orElse("");
  }
}
