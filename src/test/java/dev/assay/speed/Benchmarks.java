package dev.assay.speed;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Times the packaged program through the interfaces that its users call. Linux only. */
public final class Benchmarks {
  private interface Benchmark {
    void run(Rig rig) throws IOException, InterruptedException;
  }

  private static final List<Map.Entry<String, Benchmark>> ALL =
      List.of(
          Map.entry("start", Benchmarks::start),
          Map.entry("steps", Steps::run),
          Map.entry("screen", Screens::run),
          Map.entry("bundle", LargeBundle::run),
          Map.entry("repository", LargeInputs::repository),
          Map.entry("audit", LargeInputs::audit),
          Map.entry("read", LargeInputs::read));

  private Benchmarks() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    List<String> names = ALL.stream().map(Map.Entry::getKey).toList();
    if (!names.containsAll(List.of(args))) {
      throw new IllegalArgumentException("The benchmarks are " + names);
    }
    for (Map.Entry<String, Benchmark> benchmark : ALL) {
      if (args.length == 0 || List.of(args).contains(benchmark.getKey())) {
        System.out.println("== " + benchmark.getKey());
        try (Rig rig = new Rig()) {
          benchmark.getValue().run(rig);
        }
      }
    }
  }

  private static void start(Rig rig) throws IOException, InterruptedException {
    for (String line : List.of("assay --version", "assay --help", "assay runs", "node -e 0")) {
      System.out.println(line + ": " + rig.median(21, line.split(" ", -1)));
    }
  }
}
