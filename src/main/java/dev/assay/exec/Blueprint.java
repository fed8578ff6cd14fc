package dev.assay.exec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toSet;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.verify.Sha256;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Works out a sandbox's {@link Walls} from {@code sandbox.toml} and the project. */
final class Blueprint {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+):-([^}]*)}");
  private static final Pattern NAMES_A_TEMP_FOLDER =
      Pattern.compile("(.*_)?(TMPDIR|TMP|TEMP)|XDG_RUNTIME_DIR|OLDPWD|PWD");

  private final Table table = Resources.toml(Blueprint.class, "sandbox.toml");
  private final Site site;
  private final Path standIns;

  /** Files that stand in for hidden ones are written to {@code standIns}. */
  Blueprint(Site site, Path standIns) {
    this.site = site;
    this.standIns = standIns;
  }

  List<String> withheld() {
    return table.texts("withheld");
  }

  Walls draw() throws IOException {
    Walls walls = new Walls();
    Site.Survey survey =
        site.surveyor()
            .survey(
                table.tables("caches").stream()
                    .flatMap(caches -> caches.texts("files").stream())
                    .collect(toSet()));
    showToolsUnderTemp(walls);
    for (Path folder : paths(table.texts("layered"))) {
      walls.put(folder, Walls.Plain.LAYERED);
    }
    for (Table caches : table.tables("caches")) {
      openCaches(caches, survey, walls);
    }
    walls.put(site.workspace(), Walls.Plain.WRITABLE);
    guardGit(survey, walls);
    for (Path path : paths(site.reach().writable())) {
      walls.put(path, Walls.Plain.WRITABLE);
    }
    List<Path> readable = paths(site.reach().readable());
    List<Path> secrets = new ArrayList<>(paths(table.texts("hidden")));
    secrets.addAll(survey.credentials());
    secrets.removeIf(secret -> readable.stream().anyMatch(secret::startsWith));
    secrets.addAll(List.of(site.folders().state(), site.folders().config(), site.temporary()));
    for (Path secret : secrets) {
      hide(secret, walls);
    }
    for (Path path :
        Stream.concat(paths(table.texts("shown")).stream(), readable.stream()).toList()) {
      if (!path.startsWith(site.workspace())
          && !site.reach().writable().contains(path.toString())) {
        walls.put(path, Walls.Plain.READ_ONLY);
      }
    }
    return walls;
  }

  /** The real /tmp is out of sight, but a toolchain or a home folder may lie in it. */
  private void showToolsUnderTemp(Walls walls) throws IOException {
    for (Map.Entry<String, String> variable : site.environment().entrySet()) {
      for (String part : variable.getValue().split(":", -1)) {
        File place = new File(part.replaceFirst("(?<=^/tmp/.{1,999})/bin/?$", ""));
        if (part.matches("/tmp/[^.].*")
            && !NAMES_A_TEMP_FOLDER.matcher(variable.getKey()).matches()
            && !place.toPath().startsWith(site.workspace())
            && (place.isFile() || place.isDirectory())) {
          walls.put(place.toPath(), Walls.Plain.READ_ONLY);
        }
      }
    }
  }

  private void openCaches(Table caches, Site.Survey survey, Walls walls) throws IOException {
    boolean isUsed = caches.texts("files").stream().anyMatch(survey.fileNames()::contains);
    for (Path cache : paths(caches.texts("made"))) {
      // Where it cannot be made, the toolchain could not have made it either.
      var _ = isUsed && cache.toFile().mkdirs();
      walls.put(cache, Walls.Plain.WRITABLE);
    }
    for (Path cache : paths(caches.texts("others"))) {
      walls.put(cache, Walls.Plain.WRITABLE);
    }
  }

  /**
   * Git runs what its hooks and settings name, outside the sandbox, the next time the person uses
   * it.
   */
  private void guardGit(Site.Survey survey, Walls walls) throws IOException {
    for (Path folder : survey.gitFolders()) {
      // As a mount of its own, it cannot be moved aside to make room for another.
      walls.put(
          folder,
          folder.startsWith(site.workspace()) ? Walls.Plain.WRITABLE : Walls.Plain.READ_ONLY);
      if (folder.startsWith(site.workspace()) || survey.gitWrites().contains(folder)) {
        // This file would send git to another folder for both.
        walls.forbid(folder.resolve("commondir"));
      }
    }
    for (Path folder : survey.gitWrites()) {
      walls.put(folder, Walls.Plain.WRITABLE);
    }
    for (Path control : survey.gitControls()) {
      walls.guard(control, Walls.Plain.READ_ONLY);
    }
  }

  private void hide(Path secret, Walls walls) throws IOException {
    if (secret.equals(site.workspace())) {
      return;
    } else if (!secret.toFile().isFile()) {
      walls.guard(secret, Walls.Plain.HIDDEN);
      return;
    }
    boolean isFiltered =
        table.texts("filtered").contains(String.valueOf(secret.getFileName()))
            && Files.isReadable(secret);
    String kept =
        isFiltered ? Files.readString(secret, ISO_8859_1).replaceAll(table.text("secret"), "") : "";
    Path standIn = Files.createDirectories(standIns).resolve(Sha256.of(kept));
    walls.guard(secret, new Walls.StandIn(Files.writeString(standIn, kept, ISO_8859_1)));
  }

  private List<Path> paths(List<String> templates) {
    return templates.stream()
        .map(template ->
            VARIABLE
                .matcher(template)
                .replaceAll(variable ->
                    Matcher.quoteReplacement(
                        Optional.ofNullable(site.environment().get(variable.group(1)))
                            .filter(value -> value.startsWith("/"))
                            .map(value -> value.split(":", -1)[0])
                            .orElse(variable.group(2)))))
        .filter(path -> !path.isEmpty())
        .map(path ->
            path.startsWith("~/")
                ? site.folders().home().resolve(path.substring(2)).normalize()
                : site.workspace().resolve(path).normalize())
        .toList();
  }
}
