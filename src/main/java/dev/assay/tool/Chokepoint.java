package dev.assay.tool;

import static java.util.stream.Collectors.joining;

import dev.assay.exec.Cancellation;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.PersonAnswered;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolDenied;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.model.ToolSpec;
import dev.assay.projection.Conversation;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/**
 * The one way from a model's call to its effect: record it, check its paths, prepare it, put it to
 * the guards, have it approved, run it, record what came of it. Each call gets exactly one result,
 * a denial included. Called by the agent thread.
 */
public final class Chokepoint {

  private final Map<String, Tool> tools = new LinkedHashMap<>();
  private final Map<String, ToolCalled> admitted = new HashMap<>();
  private final List<ToolSpec> specs;
  private final Ledger ledger;
  private final Permissions permissions;
  private final List<Guard> guards;
  private final Person person;
  private final Safeguard safeguard;
  private final Cancellation cancellation;

  public Chokepoint(
      List<Tool> tools,
      Ledger ledger,
      Permissions permissions,
      List<Guard> guards,
      Person person,
      Safeguard safeguard,
      Cancellation cancellation) {
    this.guards = guards;
    List<ToolSpec> offered = new ArrayList<>();
    for (Tool tool : tools) {
      ToolSpec spec = tool.spec();
      if (this.tools.putIfAbsent(spec.name(), tool) == null && barred(tool).isEmpty()) {
        offered.add(spec);
      }
    }
    this.specs = List.copyOf(offered);
    this.ledger = ledger;
    this.permissions = permissions;
    this.person = person;
    this.safeguard = safeguard;
    this.cancellation = cancellation;
  }

  public List<ToolSpec> specs() {
    return specs;
  }

  /** Runs the calls of one reply in order, but for reads that follow each other, which overlap. */
  public void run(List<Call> calls) {
    List<Supplier<Event>> reads = new ArrayList<>();
    for (Call call : calls) {
      Tool tool = tools.get(call.tool());
      if (tool != null
          && (tool.effect() == Effect.READ || tool.effect() == Effect.FETCH)
          && calls.size() > 1) {
        reads.add(admit(call));
      } else {
        finishTogether(reads);
        finish(admit(call).get());
      }
    }
    finishTogether(reads);
  }

  private void finishTogether(List<Supplier<Event>> reads) {
    if (!reads.isEmpty()) {
      reads.parallelStream().map(Supplier::get).toList().forEach(this::finish);
      reads.clear();
    }
  }

  private void finish(Event result) {
    Event stored =
        ledger
            .append(
                result instanceof ToolDenied ? Provenance.HARNESS : Provenance.TOOL_OUTPUT, result)
            .event();
    if (stored instanceof ToolFinished done) {
      Optional.ofNullable(admitted.remove(done.call()))
          .ifPresent(call -> guards.forEach(guard -> guard.after(call, done)));
    }
  }

  private Optional<String> barred(Tool tool) {
    return guards.stream().flatMap(guard -> guard.bars(tool).stream()).findFirst();
  }

  /** Takes a call as far as its approval, and returns what is left to do. */
  private Supplier<Event> admit(Call given) {
    ToolCalled call =
        (ToolCalled)
            ledger
                .append(
                    Provenance.MODEL,
                    new ToolCalled(given.id(), given.tool(), subject(given), given.arguments()))
                .event();
    try {
      cancellation.check();
      Tool tool = tool(call.tool());
      Arguments arguments = Arguments.parse(call.arguments());
      Optional<String> barred = barred(tool);
      Permissions.Ruling ruling =
          barred.isPresent()
              ? new Permissions.Ruling.Deny(barred.get())
              : permissions.judge(tool, arguments);
      if (ruling instanceof Permissions.Ruling.Deny(String reason)) {
        return denied(call, reason);
      }
      Tool.Prepared prepared = tool.prepare(arguments);
      Optional<String> refusal =
          guards.stream()
              .flatMap(guard -> guard.objection(tool.effect(), call, prepared).stream())
              .findFirst()
              .or(() ->
                  ruling instanceof Permissions.Ruling.Ask ask
                      ? refusal(call, prepared, ask)
                      : Optional.empty());
      if (refusal.isPresent()) {
        return denied(call, refusal.get());
      }
      safeguard.before(tool.effect());
      if (tool.effect() == Effect.SHELL && Permissions.discardsWork(call.subject())) {
        safeguard.keepCopy("before " + Conversation.clip(call.subject(), 200));
      }
      admitted.put(call.call(), call);
      return () -> perform(call, prepared.work());
    } catch (ToolException | IOException | InvalidPathException | CancellationException e) {
      return () -> finished(call, failure(e), 0);
    }
  }

  private String subject(Call call) {
    try {
      return tool(call.tool()).subject(Arguments.parse(call.arguments()));
    } catch (ToolException _) {
      // The same fault is reported once the call is on record.
      return "";
    }
  }

  private Tool tool(String name) throws ToolException {
    Tool tool = tools.get(name);
    if (tool == null) {
      throw new ToolException(
          "There is no tool "
              + name
              + ". The tools are "
              + specs.stream().map(ToolSpec::name).collect(joining(", "))
              + ".");
    }
    return tool;
  }

  private static Supplier<Event> denied(ToolCalled call, String reason) {
    return () -> new ToolDenied(call.call(), call.tool(), call.subject(), reason);
  }

  private Optional<String> refusal(
      ToolCalled call, Tool.Prepared prepared, Permissions.Ruling.Ask ask) {
    Optional<PersonAnswered> answer =
        person.ask(
            new PersonAsked(
                true,
                "Allow " + call.tool() + " " + call.subject() + "?",
                ask.warning() + prepared.preview().get(),
                ask.kind()));
    cancellation.check();
    if (answer.isEmpty()) {
      return Optional.of("it needs approval, and nobody is there to give it (see --perm)");
    }
    return answer
        .filter(given -> !given.agreed())
        .map(given -> "the person said no" + (given.text().isEmpty() ? "" : ": " + given.text()));
  }

  private ToolFinished perform(ToolCalled call, Tool.Work work) {
    long started = System.nanoTime();
    Result result;
    try {
      cancellation.check();
      result = work.run();
    } catch (ToolException | IOException | CancellationException e) {
      result = failure(e);
    }
    return finished(call, result, (System.nanoTime() - started) / 1_000_000);
  }

  private static ToolFinished finished(ToolCalled call, Result result, long millis) {
    return new ToolFinished(
        call.call(),
        call.tool(),
        call.subject(),
        result.ok(),
        result.exitCode(),
        result.output(),
        result.files(),
        result.diff(),
        millis);
  }

  private static Result failure(Exception e) {
    return Result.failure(
        switch (e) {
          case CancellationException _ -> "The run was cancelled before this finished.";
          case NoSuchFileException missing -> missing.getFile() + " does not exist.";
          case AccessDeniedException closed -> "No permission for " + closed.getFile() + ".";
          case NotDirectoryException file -> file.getFile() + " is not a folder.";
          default -> String.valueOf(e.getMessage());
        });
  }
}
