package dev.assay.agent;

import dev.assay.context.Rules;
import dev.assay.context.map.RepoMap;
import dev.assay.ledger.Event.ContextGiven;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Topic;
import dev.assay.projection.Conversation;
import dev.assay.projection.SeenFiles;
import dev.assay.tool.Effect;
import dev.assay.tool.Guard;
import dev.assay.tool.Tool;
import dev.assay.verify.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Tells the model what becomes of use as it works: the rules for the files that it touches, and the
 * map once that is drawn. Owned by the agent thread.
 */
public final class Briefing implements Guard {
  private final Ledger ledger;
  private final Rules rules;
  private final Queue<String> touched = new ConcurrentLinkedQueue<>();
  private final List<ContextGiven> binding = new ArrayList<>();
  private Optional<RepoMap> map;
  private boolean isWaitingOnRules;
  private boolean isFirst = true;

  public Briefing(Ledger ledger, Rules rules, Optional<RepoMap> map) {
    this.ledger = ledger;
    this.rules = rules;
    this.map = map;
    ledger.listen(entry -> SeenFiles.in(entry).forEach(file -> touched.add(file.path())));
  }

  /** A rule is given again whenever compaction has taken it away. */
  void update(Conversation conversation) {
    map.filter(_ -> isFirst).ifPresent(RepoMap::awaitIfWarm);
    isFirst = false;
    map.flatMap(RepoMap::ifReady).ifPresent(this::give);
    for (String path; (path = touched.poll()) != null; ) {
      rules.newForLanguageOf(path).ifPresent(this::bind);
      rules.newFor(path).forEach(this::bind);
    }
    isWaitingOnRules = false;
    binding.stream()
        .filter(rule -> !conversation.holds(rule.text()))
        .forEach(rule -> ledger.append(Provenance.FILE, rule));
  }

  /** A folder's rules would come too late after the edit that they speak of. */
  @Override
  public Optional<String> objection(Effect effect, ToolCalled call, Tool.Prepared prepared) {
    for (Tool.Write write : prepared.writes()) {
      List<Rules.Rule> found = rules.newFor(write.path());
      found.forEach(this::bind);
      isWaitingOnRules |= !found.isEmpty();
    }
    return Optional.of(
            "there are rules for this that you have not seen. They follow; make the call again if"
                + " it keeps to them")
        .filter(_ -> isWaitingOnRules && effect == Effect.WRITE);
  }

  private void bind(Rules.Rule rule) {
    binding.add(
        new ContextGiven(
            Topic.RULES,
            rule.source(),
            ledger
                .scrubber()
                .scrub("Follow " + rule.source() + " for the files concerned:\n" + rule.text())));
  }

  private void give(RepoMap.Drawn drawn) {
    map = Optional.empty();
    ledger.append(
        Provenance.FILE,
        new ContextGiven(
            Topic.MAP,
            drawn.files().size() + " of " + Words.count(drawn.all(), "source file"),
            "Of "
                + drawn.all()
                + " source files, these seem nearest to the task, each with some of the names that"
                + " it defines. It is only a guide: read a file before you edit it.\n"
                + drawn.text()));
  }
}
