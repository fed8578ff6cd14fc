package dev.assay.gate;

import static java.util.stream.Collectors.groupingBy;

import dev.assay.gate.run.Run;
import dev.assay.ledger.Gate;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;

/** Runs gates side by side where they are independent. */
final class Lanes {
  /** Something to do, on a thread of its own. */
  interface Job {
    void run() throws IOException;
  }

  /** Runs one gate. */
  interface Runner {
    Run run(Gate gate) throws IOException;
  }

  private Lanes() {}

  /** Runs the gates, and {@code meanwhile} beside the first of them that allow company. */
  static Map<Gate, Run> run(List<Gate> gates, Runner runner, Job meanwhile) throws IOException {
    Map<Gate, Run> runs = new ConcurrentHashMap<>();
    List<Job> extra = new ArrayList<>(List.of(meanwhile));
    for (List<Gate> group : groups(gates)) {
      List<Job> jobs = new ArrayList<>();
      for (List<Gate> lane :
          group.stream()
              .collect(groupingBy(Gate::lane, LinkedHashMap::new, Collectors.toList()))
              .values()) {
        jobs.add(() -> {
          for (Gate gate : lane) {
            runs.put(gate, runner.run(gate));
          }
        });
      }
      if (!group.getFirst().alone() && !extra.isEmpty()) {
        jobs.add(extra.removeFirst());
      }
      together(jobs);
    }
    return runs;
  }

  /** A gate that runs alone waits for those before it, and those after it wait for it. */
  private static List<List<Gate>> groups(List<Gate> gates) {
    List<List<Gate>> groups = new ArrayList<>();
    for (Gate gate : gates) {
      if (groups.isEmpty() || gate.alone() || groups.getLast().getFirst().alone()) {
        groups.add(new ArrayList<>());
      }
      groups.getLast().add(gate);
    }
    return groups;
  }

  private static void together(List<Job> jobs) {
    List<Future<?>> started = new ArrayList<>();
    try (ExecutorService threads =
        Executors.newFixedThreadPool(
            Math.max(4, Runtime.getRuntime().availableProcessors()),
            Thread.ofPlatform().name("lane").daemon().factory())) {
      jobs.forEach(job ->
          started.add(
              threads.submit(() -> {
                job.run();
                return null;
              })));
    }
    started.forEach(GateEngine::await);
  }
}
