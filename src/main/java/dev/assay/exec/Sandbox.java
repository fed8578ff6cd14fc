package dev.assay.exec;

import dev.assay.config.Containment;
import dev.assay.ledger.Event.SandboxTested;
import dev.assay.verify.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The containment of one run. The model's commands and the gates each get an enclosure of their
 * own, so that nothing the model leaves running can reach a gate's reports. Safe for any thread.
 */
public final class Sandbox implements AutoCloseable {
  private final Containment wanted;
  private final Site site;
  private final Path folder;
  private final Blueprint blueprint;
  private final Programs programs;
  private final Shell tools;
  private final Shell gates;
  private final Shell open;
  private volatile @Nullable Mechanism mechanism;
  private @Nullable SandboxTested tested;

  /** Nothing is started yet. Gates may also write to {@code forGates}, which need not exist. */
  public Sandbox(Containment wanted, Site site, List<Path> forGates) throws IOException {
    this.wanted = wanted;
    this.site = site;
    this.folder = Files.createTempDirectory(site.temporary(), "sandbox");
    this.blueprint = new Blueprint(site, folder.resolve("stand-ins"));
    Map<String, String> offered = new HashMap<>(site.environment());
    offered.keySet().removeAll(Programs.GIT_HOOK_VARIABLES);
    Programs own = new Programs(offered);
    if (wanted != Containment.OFF) {
      blueprint.withheld().forEach(offered::remove);
    }
    this.programs = new Programs(offered);
    this.tools = new Shell(programs, folder.resolve("tools"), new Enclosure("tools", List.of()));
    this.gates = new Shell(programs, folder.resolve("gates"), new Enclosure("gates", forGates));
    this.open = new Shell(own, folder.resolve("open"), List::of);
  }

  /** For the model's commands. Wait for {@link #test} first. */
  public Shell tools() {
    return tools;
  }

  public Shell gates() {
    return gates;
  }

  /** For the person's own commands, which nothing contains. */
  public Shell open() {
    return open;
  }

  /** Holds the logs of background jobs, and {@link #temp}. */
  public Path folder() {
    return folder;
  }

  /** The folder that the model's commands have as /tmp. */
  public Path temp() {
    return folder.resolve("tools-temp");
  }

  /** Finds the containment that can be had, by trying it. The first call does the work. */
  public synchronized SandboxTested test() {
    if (tested == null) {
      tested = wanted == Containment.OFF ? none("") : tryMechanisms();
    }
    return tested;
  }

  private SandboxTested tryMechanisms() {
    List<Mechanism> candidates =
        System.getProperty("os.name").startsWith("Mac")
            ? List.of(new Seatbelt())
            : !System.getProperty("user.name").equals("root")
                ? List.of(new Bubblewrap(true))
                : List.of(new Bubblewrap(false), new Bubblewrap(true));
    String problem = "";
    for (Mechanism candidate : candidates) {
      mechanism = candidate;
      try {
        tools.open();
      } catch (IOException e) {
        problem = String.valueOf(e.getMessage());
        continue;
      }
      return SelfTest.run(tools, site, wanted, candidate.name());
    }
    mechanism = null;
    return none(problem.replace("bwrap is not", "bubblewrap is not"));
  }

  private SandboxTested none(String problem) {
    return new SandboxTested(Words.of(wanted), Words.of(Containment.OFF), "", List.of(), problem);
  }

  private final class Enclosure implements Shell.Enclosure {
    private final String name;
    private final List<Path> writable;
    private volatile Walls walls = new Walls();

    Enclosure(String name, List<Path> writable) {
      this.name = name;
      this.writable = writable;
    }

    @Override
    public List<String> build() throws IOException {
      // The test starts the tools' enclosure itself, and its result decides for the other.
      if (name.equals("gates")) {
        test();
      }

      Mechanism chosen = mechanism;
      if (chosen == null) {
        walls = new Walls();
        return List.of();
      }
      walls = blueprint.draw();
      walls.put(folder.resolve(name), Walls.Plain.READ_ONLY);
      for (Path path : writable) {
        walls.put(Files.createDirectories(path), Walls.Plain.WRITABLE);
      }
      return chosen.command(
          walls,
          Files.createDirectories(folder.resolve(name + "-temp")),
          wanted == Containment.STRICT);
    }

    @Override
    public boolean hasLapsed() {
      return walls.haveLapsed();
    }

    @Override
    public void tidy() throws IOException {
      walls.removeForbidden();
    }
  }

  @Override
  public void close() throws IOException {
    try (tools;
        gates) {
      open.close();
    } finally {
      Trash.delete(folder);
    }
  }
}
