package dev.assay.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.Folders;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Scrubber;
import dev.assay.projection.SeenFiles;
import dev.assay.testing.Harness;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The input is the arguments of a call, which each tool judges and prepares. None is ever run. */
class ArgumentsFuzzTest extends Harness {
  private static final String FILE = "one\ntwo é\n(two)\n$three\\\n";

  private Path root;
  private Ledger ledger;
  private Permissions permissions;
  private List<Tool> tools;

  @BeforeEach
  void layOut() throws IOException {
    root = fresh("work").toRealPath();
    Files.writeString(root.resolve("a.txt"), FILE);
    Folders folders = new Folders(folder, fresh("config"), fresh("state"));
    PathPolicy policy = new PathPolicy(root, folders);
    SeenFiles seen = new SeenFiles();
    ledger = new Ledger(fresh("run"), new Scrubber(Map.of(), Set.of()), InstantSource.system());
    permissions =
        new Permissions(
            Settings.load(Map.of(Setting.PERM, "auto"), Map.of(), root, folders),
            policy,
            () -> true,
            _ -> false);
    tools =
        List.of(
            new ReadFile(policy),
            new ListDir(policy),
            new WriteFile(policy, seen),
            new EditFile(policy, seen),
            new ApplyPatch(policy, seen),
            new TodoWrite(ledger),
            new Claim(ledger),
            new DeclareFiles(ledger, policy),
            new ReadOutput(ledger.chain()),
            new AskUser(_ -> Optional.empty()));
  }

  @AfterEach
  void closeLedger() {
    ledger.close();
  }

  @Override
  protected void check(byte[] input) throws IOException {
    for (Tool tool : tools) {
      try {
        prepare(tool, Arguments.parse(text(input)));
      } catch (ToolException | IOException | InvalidPathException e) {
        assertThat(e).message().isNotBlank();
      }
    }
    assertThat(root.toFile().list()).as("preparing changes nothing").containsExactly("a.txt");
    assertThat(Files.readString(root.resolve("a.txt"))).isEqualTo(FILE);
    assertThat(ledger.chain().size()).isZero();
  }

  private void prepare(Tool tool, Arguments arguments) throws ToolException, IOException {
    try {
      tool.subject(arguments);
    } catch (InvalidPathException e) {
      throw new AssertionError("A call is described before such a fault is caught", e);
    }
    if (!(permissions.judge(tool, arguments) instanceof Permissions.Ruling.Allow)) {
      return;
    }
    Tool.Prepared prepared = tool.prepare(arguments);
    for (Tool.Write write : prepared.writes()) {
      assertThat(root.resolve(write.path()).normalize()).startsWithRaw(root);
      assertThat(write.path().split("/", -1)).doesNotContain(".git");
      assertThat(prepared.preview().get())
          .as("what the person is shown")
          .contains("--- a/" + write.path());
      if (tool instanceof EditFile
          && !(arguments.text("old_string") + arguments.text("new_string")).contains("\r")) {
        String old = arguments.text("old_string");
        assertThat(write.after())
            .as("by the JDK's replace")
            .isEqualTo(FILE.replace(old, arguments.text("new_string")).getBytes(UTF_8));
      }
    }
  }
}
