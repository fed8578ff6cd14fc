package dev.assay.exec;

import dev.assay.config.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Where a sandbox is put up.
 *
 * @param environment the person's variables, less the providers' keys
 * @param temporary Assay's own folder for the run, which commands do not see
 */
public record Site(
    Map<String, String> environment,
    Folders folders,
    Path workspace,
    Path temporary,
    Reach reach,
    Surveyor surveyor) {
  /** The paths that the person has opened to commands, as they wrote them. */
  public record Reach(List<String> readable, List<String> writable) {}

  /**
   * What the workspace holds that the sandbox has to know of.
   *
   * @param fileNames those of the names asked for that its files have
   * @param gitFolders the repositories that it holds or lies in
   * @param gitControls their hooks and settings
   * @param gitWrites what a commit writes to outside it, if it is a linked work tree
   */
  public record Survey(
      Set<String> fileNames,
      List<Path> credentials,
      List<Path> gitFolders,
      List<Path> gitControls,
      List<Path> gitWrites) {}

  /** Looks at the workspace as it is now. */
  public interface Surveyor {
    Survey survey(Set<String> fileNames) throws IOException;
  }
}
