package dev.assay.tool;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.context.Extension;
import dev.assay.context.FolderCopy;
import dev.assay.context.Library;
import dev.assay.context.SkillOffer;
import dev.assay.exec.Shell;
import dev.assay.model.ToolSpec;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Loads a skill, or finds those that the model was not told of. */
public record SkillView(Library library, PathPolicy policy, Shell shell) implements Tool {
  private static final int MOST_FOUND = 10;

  @Override
  public ToolSpec spec() {
    return new Schema()
        .required("name", Schema.text("A skill's name, or words to search the skills for"))
        .of("skill_view", "Load a skill's instructions.");
  }

  @Override
  public Effect effect() {
    return Effect.NONE;
  }

  @Override
  public String subject(Arguments arguments) throws ToolException {
    return arguments.text("name");
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException {
    String name = subject(arguments).strip();
    return new Prepared(() -> {
      List<Extension> skills =
          library.all(Extension.Kind.SKILL).stream().filter(SkillOffer::isForTheModel).toList();
      Optional<Extension> skill = Library.find(skills, name);
      if (skill.isPresent()) {
        return Result.of(place(skill.get()) + skill.get().sheet().body());
      }
      List<Extension> found =
          SkillOffer.search(Library.visible(skills), name).stream().limit(MOST_FOUND).toList();
      return found.isEmpty()
          ? Result.failure("No skill has that name, or speaks of that.")
          : Result.of("No skill has that name. These speak of it:" + SkillOffer.lines(found));
    });
  }

  /**
   * Assay's own folders are closed to the model, so a skill that has more files is copied out of
   * them.
   */
  private String place(Extension skill) throws IOException {
    if (skill.file().isEmpty()) {
      return "";
    }
    Path folder = requireNonNull(skill.file().get().getParent()).toRealPath();
    if (requireNonNullElse(folder.toFile().list(), new String[0]).length < 2) {
      return "";
    } else if (!policy.isInside(folder) || policy.isOffLimits(folder)) {
      Path copy = Files.createTempDirectory(shell.folder(), "skill").resolve(skill.name());
      new FolderCopy(folder, file -> policy.isCredential(String.valueOf(file.getFileName())))
          .copy(folder, copy);
      folder = copy;
    }
    return "[Its other files are in " + policy.name(folder) + "]\n";
  }
}
