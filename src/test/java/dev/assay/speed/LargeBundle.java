package dev.assay.speed;

import dev.assay.bundle.Export;
import dev.assay.bundle.SigningKey;
import dev.assay.config.Folders;
import dev.assay.exec.Programs;
import dev.assay.gate.Verdicts;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.RunKind;
import dev.assay.ledger.Scrubber;
import dev.assay.ledger.Stop;
import dev.assay.projection.RunView;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Verifying and opening the bundle of a long run. */
final class LargeBundle {
  private LargeBundle() {}

  static void run(Rig rig) throws IOException, InterruptedException {
    for (int records : List.of(10_000, 100_000)) {
      Path bundle = write(rig, records);
      rig.time("du", "-sm", "--apparent-size", bundle.toString());
      System.out.printf(
          Locale.ROOT, "%d records, %s MB%n", records, rig.printed().replaceAll("(?s)\\s.*", ""));
      System.out.println(
          "  sha256sum: "
              + rig.median(3, "sh", "-c", "cd " + bundle + " && sha256sum --quiet -c SHA256SUMS"));
      System.out.println("  verify: " + rig.median(3, "assay", "verify", bundle.toString()));
      System.out.printf(
          Locale.ROOT,
          "  review, first frame: %.0f ms%n",
          Screens.firstFrame(rig, "actions", "assay", "review", bundle.toString()));
      try (Terminal terminal = new Terminal(rig, "assay", "review", bundle.toString())) {
        System.out.printf(
            Locale.ROOT,
            "  review, verdict shown: %.0f ms, %d MB%n",
            terminal.await("unchanged"),
            Rig.megabytes(terminal.program().pid(), "VmHWM"));
      }
    }
  }

  static Path write(Rig rig, int records) throws IOException {
    Path folder = rig.folder.resolve("run-" + records);
    try (Ledger ledger =
        new Ledger(folder, new Scrubber(Map.of(), Set.of()), InstantSource.system())) {
      RunView view = new RunView();
      ledger.listen(view::accept);
      ledger.append(
          Provenance.PERSON,
          new RunStarted(
              ledger.name(),
              ledger.name(),
              null,
              null,
              RunKind.TASK,
              "Read the logs",
              "local:m",
              "/work",
              "dev",
              "dev",
              "yolo",
              "off",
              null,
              1,
              "1"));
      ledger.append(Provenance.HARNESS, new BaseSealed("tree", "tree", List.of(), List.of()));
      for (int step = 0; ledger.chain().size() < records; step++) {
        String id = "call_" + step;
        String command = "cat log" + step;
        String arguments = Jsons.object().put("command", command).toString();
        ledger.append(
            Provenance.MODEL,
            new ModelReplied(
                "Now the next log.", List.of(new Event.Call(id, "bash", arguments, null))));
        ledger.append(Provenance.MODEL, new ToolCalled(id, "bash", command, arguments));
        // Short outputs stay in the ledger's lines, and long ones become blobs.
        String output =
            ("log " + step + " holds a line of some \"ordinary\" words\n")
                .repeat(step % 2 == 0 ? 40 : 400);
        ledger.append(
            Provenance.TOOL_OUTPUT,
            new ToolFinished(id, "bash", command, true, 0, output, List.of(), null, 3));
      }
      ledger.append(Provenance.FILE, new ChangeCaptured(1, "tree", List.of(), ""));
      Verdicts.reach(ledger);
      ledger.append(Provenance.HARNESS, new RunEnded(Stop.COMPLETED, ""));
      Map<String, String> environment = Map.of("ASSAY_HOME", rig.folder.resolve("home").toString());
      new Export(
              ledger, view, SigningKey.load(new Programs(environment), Folders.from(environment)))
          .write();
    }
    return folder;
  }
}
