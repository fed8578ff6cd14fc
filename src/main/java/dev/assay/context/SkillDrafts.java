package dev.assay.context;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.config.AtomicFile;
import dev.assay.config.Folders;
import dev.assay.config.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import tools.jackson.databind.node.StringNode;

/** Skills that await the person. None is offered to a model until they have approved it. */
public record SkillDrafts(Reach reach) {
  private Path folder() {
    return reach.kept().resolve("drafts");
  }

  private Path approved(String name) {
    return reach
        .kept()
        .resolve(Extension.Kind.SKILL.folder())
        .resolve(name)
        .resolve(Library.SKILL_FILE);
  }

  private Path declined(String name) {
    return reach.kept().resolve("declined").resolve(name + ".md");
  }

  /** Keeps a draft, unless the person has answered for that very text. Throws for a bad name. */
  public void propose(String name, String description, String body) throws IOException {
    if (!Extension.isName(name) || description.isBlank() || body.isBlank()) {
      throw new IOException(
          "A skill needs a description, instructions, and a name of up to 64 letters, digits and"
              + " dashes.");
    }
    String text =
        "---\nname: "
            + StringNode.valueOf(name)
            + "\ndescription: "
            + StringNode.valueOf(description.strip())
            + "\n---\n\n"
            + body.strip()
            + "\n";
    for (Path answered : List.of(approved(name), declined(name))) {
      if (Files.exists(answered) && Sheet.text(answered).equals(text)) {
        return;
      }
    }
    AtomicFile.write(Folders.ensure(folder()).resolve(name + ".md"), text.getBytes(UTF_8));
  }

  public List<String> names() {
    return Library.children(folder())
        .map(file -> String.valueOf(file.getFileName()))
        .filter(name -> name.endsWith(".md"))
        .map(name -> name.substring(0, name.length() - 3))
        .toList();
  }

  public String text(String name) throws IOException {
    return Sheet.text(draft(name));
  }

  /** Whether approving it would replace a skill that was approved before. */
  public boolean replaces(String name) {
    return Files.exists(approved(name));
  }

  /** Returns where the draft now is. */
  public Path answer(String name, boolean approves) throws IOException {
    Path draft = draft(name);
    Path target = approves ? approved(name) : declined(name);
    Folders.ensure(requireNonNull(target.getParent()));
    return Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
  }

  private Path draft(String name) {
    if (!names().contains(name)) {
      throw new UsageException("No draft is called " + name + "; /evolve shows them");
    }
    return folder().resolve(name + ".md");
  }
}
