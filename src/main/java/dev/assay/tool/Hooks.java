package dev.assay.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.exec.Cancellation;
import dev.assay.exec.Outcome;
import dev.assay.exec.Sandbox;
import dev.assay.ledger.Event.ContextGiven;
import dev.assay.ledger.Event.HookRan;
import dev.assay.ledger.Event.PersonAnswered;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Topic;
import dev.assay.projection.Conversation;
import dev.assay.verify.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.UnaryOperator;
import tools.jackson.databind.node.ObjectNode;

/**
 * Runs a task's hooks, and records each. One that fails in any way blocks, so that a broken guard
 * is no open door.
 */
public final class Hooks implements Guard {
  private static final int LONGEST_OUTPUT = 8000;

  private final List<Hook> hooks;
  private final Ledger ledger;
  private final Sandbox sandbox;
  private final Safeguard safeguard;
  private final Path root;
  private final Cancellation cancellation;

  public Hooks(
      List<Hook> hooks,
      Ledger ledger,
      Sandbox sandbox,
      Safeguard safeguard,
      Path root,
      Cancellation cancellation) {
    this.hooks = hooks;
    this.ledger = ledger;
    this.sandbox = sandbox;
    this.safeguard = safeguard;
    this.root = root;
    this.cancellation = cancellation;
  }

  /**
   * Why the person's words may not go to the model. If they may, what the hooks printed goes with
   * them.
   */
  public Optional<String> onPrompt(String text) {
    List<HookRan> runs = run(Hook.Moment.PROMPT, "", input -> input.put("prompt", text));
    cancellation.check();
    Optional<String> objection = objection(runs);
    if (objection.isEmpty()) {
      runs.stream()
          .filter(ran -> !ran.output().isBlank())
          .forEach(ran -> tell(ran.command(), "A hook adds:\n" + ran.output().strip()));
    }
    return objection;
  }

  /** The person, with what they type in an answer put to the prompt hooks too. */
  public Person screening(Person person) {
    return question ->
        person
            .ask(question)
            .map(answer ->
                answer.text().isEmpty() || answer.asked() == 0 || onPrompt(answer.text()).isEmpty()
                    ? answer
                    : new PersonAnswered(
                        answer.asked(),
                        answer.agreed(),
                        answer.always(),
                        "[a hook withheld their words]"));
  }

  /** Why the model may not stop with this reply. */
  public Optional<String> onStop(String reply) {
    List<HookRan> runs = run(Hook.Moment.STOP, "", input -> input.put("reply", reply));
    cancellation.check();
    return objection(runs);
  }

  @Override
  public Optional<String> objection(Effect effect, ToolCalled call, Tool.Prepared prepared) {
    List<HookRan> runs = run(Hook.Moment.BEFORE_TOOL, call.tool(), input -> describe(call, input));
    cancellation.check();
    return objection(runs);
  }

  @Override
  public void after(ToolCalled call, ToolFinished done) {
    objection(
            run(
                Hook.Moment.AFTER_TOOL,
                call.tool(),
                input ->
                    describe(call, input)
                        .put("ok", done.ok())
                        .put("exit_code", done.exitCode())
                        .put("output", done.output())))
        .ifPresent(why ->
            tell(
                "its objection",
                "After "
                    + call.tool()
                    + " "
                    + Conversation.clip(call.subject(), 200)
                    + ", "
                    + why));
  }

  private static ObjectNode describe(ToolCalled call, ObjectNode input) {
    return input
        .put("tool", call.tool())
        .set("arguments", Jsons.parse(call.arguments()).orElseGet(Jsons::object));
  }

  private void tell(String subject, String text) {
    ledger.append(Provenance.TOOL_OUTPUT, new ContextGiven(Topic.HOOK, subject, text));
  }

  private static Optional<String> objection(List<HookRan> runs) {
    return runs.stream()
        .filter(ran -> !ran.ok())
        .findFirst()
        .map(ran ->
            "a hook objects: "
                + (ran.output().isBlank()
                    ? ran.command() + " exited with " + ran.exitCode()
                    : ran.output().strip()));
  }

  /** In order, up to the first that fails. */
  private List<HookRan> run(Hook.Moment moment, String tool, UnaryOperator<ObjectNode> details) {
    List<HookRan> runs = new ArrayList<>();
    for (Hook hook : hooks) {
      if (hook.moment() == moment
          && hook.tools().matcher(tool).matches()
          && !cancellation.isCancelled()
          && runs.stream().allMatch(HookRan::ok)) {
        ObjectNode input =
            Jsons.object()
                .put("v", 1)
                .put("moment", Words.of(moment))
                .put("run", ledger.name())
                .put("workspace", root.toString());
        runs.add(
            (HookRan)
                ledger
                    .append(Provenance.TOOL_OUTPUT, run(hook, details.apply(input) + "\n"))
                    .event());
      }
    }
    return runs;
  }

  private HookRan run(Hook hook, String input) {
    String moment = Words.of(hook.moment());
    try {
      safeguard.before(Effect.SHELL);
      Outcome outcome =
          (hook.isTheProjects() ? sandbox.tools() : sandbox.open())
              .feed(hook.command(), input.getBytes(UTF_8), root, hook.timeout(), cancellation);
      String note =
          switch (outcome.ending()) {
            case EXITED -> "";
            case TIMED_OUT -> "\n[ended after " + hook.timeout().toSeconds() + " s]";
            case CANCELLED -> "\n[ended: the run was cancelled]";
          };
      return new HookRan(
          moment,
          hook.command(),
          outcome.succeeded(),
          outcome.exitCodeIfExited(),
          Conversation.clip(ledger.scrubber().scrub(outcome.output()), LONGEST_OUTPUT) + note,
          outcome.millis());
    } catch (IOException | CancellationException e) {
      return new HookRan(
          moment, hook.command(), false, null, "it could not be run: " + e.getMessage(), 0);
    }
  }
}
