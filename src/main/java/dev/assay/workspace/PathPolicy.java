package dev.assay.workspace;

import dev.assay.config.Folders;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says where a path really leads, and whether the model may go there. */
public final class PathPolicy {
  private static final int LONGEST = 4096;
  private static final Set<String> KEY_ENDINGS =
      Set.of("pem", "key", "p12", "pfx", "jks", "keystore");

  /** What the names in {@link #credentials} start with. */
  private static final String INITIALS = "._cCiIlL";

  private final Path root;
  private final Path origin;
  private final Folders folders;
  private final Pattern credentials;
  private final Pattern samples;
  private final List<Path> assays;

  private final Optional<Path> sandbox;
  private final Optional<Path> temp;

  /** {@code root} is the workspace's real path. */
  public PathPolicy(Path root, Folders folders) throws IOException {
    this(root, root, folders);
  }

  /** For a work tree at {@code root} that was made from the workspace {@code origin}. */
  public PathPolicy(Path root, Path origin, Folders folders) throws IOException {
    this(root, origin, folders, Optional.empty(), Optional.empty());
  }

  /**
   * For a run's tools, which may read its jobs' logs in {@code sandbox}, and see {@code temp} as
   * /tmp as its commands do.
   */
  public PathPolicy inSandbox(Path sandbox, Path temp) throws IOException {
    return new PathPolicy(root, origin, folders, Optional.of(sandbox), Optional.of(temp));
  }

  private PathPolicy(
      Path root, Path origin, Folders folders, Optional<Path> sandbox, Optional<Path> temp)
      throws IOException {
    this.sandbox = sandbox;
    this.temp = temp;
    this.root = root;
    this.origin = origin;
    this.assays = List.of(real(folders.state(), 0), real(folders.config(), 0));
    this.folders = folders;
    // Case is ignored since it is on the usual macOS disk. It is tried at the start of each part of
    // a path.
    this.credentials =
        Pattern.compile(
            "(?i)(?:\\.ssh|\\.aws|\\.azure|\\.gnupg|\\.kube|\\.password-store|\\.config/(?:gcloud|gh)|\\.local/share/keyrings|Library/Keychains)(?:/|$)"
                + "|(?:\\.env(?:\\.[^/]+)?|\\.envrc|[._]netrc|\\.npmrc|\\.pypirc|\\.pgpass|\\.git-credentials|\\.vault-token|\\.(?:bash|zsh)_history|\\.cache/huggingface/token|\\.gemini/oauth_creds\\.json|credentials\\.tfrc\\.json|id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?"
                + "|\\.docker/config\\.json|\\.codex/auth\\.json|\\.m2/settings(?:-security)?\\.xml|\\.gradle/gradle\\.properties|\\.cargo/credentials(?:\\.toml)?|\\.?credentials\\.json)$");
    this.samples = Pattern.compile("(?i)(?:^|/)\\.env\\.(?:example|sample|template|dist)$");
  }

  public Path root() {
    return root;
  }

  /** The workspace that snapshots and memory are kept for. A worker shares its parent's. */
  public Path origin() {
    return origin;
  }

  /** The absolute path with every link followed, also where its last parts do not exist yet. */
  public Path resolve(String given) throws IOException {
    if (given.length() > LONGEST) {
      throw new IOException("The path is longer than 4,096 characters.");
    }
    Path path = expand(given);
    return real(
        temp.filter(_ -> path.startsWith("/tmp") && !path.normalize().startsWith(root))
            .map(own -> own.resolve(Path.of("/tmp").relativize(path)))
            .filter(inside ->
                Files.isRegularFile(inside) || (Files.exists(inside) && !Files.exists(path)))
            .orElse(path),
        0);
  }

  private Path expand(String given) {
    return given.equals("~") || given.startsWith("~/")
        ? Path.of(folders.home() + given.substring(1))
        : root.resolve(given);
  }

  private static Path real(Path path, int links) throws IOException {
    Path parent = path.getParent();
    if (parent == null || Files.exists(path)) {
      return path.toRealPath();
    } else if (links > 40) {
      throw new FileSystemException(path.toString(), null, "too many links");
    }
    Path placed = real(parent, links).resolve(path.getFileName()).normalize();
    return Files.isSymbolicLink(placed)
        ? real(placed.resolveSibling(Files.readSymbolicLink(placed)), links + 1)
        : placed;
  }

  public boolean isInside(Path real) {
    return real.startsWith(root);
  }

  /** Whether it is in the workspace, or among what the run's own commands wrote. */
  public boolean isAtHand(Path real) {
    return isInside(real) || sandbox.filter(real::startsWith).isPresent();
  }

  /** The path as it is shown and recorded: relative, if it is in the workspace. */
  public String name(Path real) {
    return real.equals(root)
        ? "."
        : isInside(real) ? root.relativize(real).toString() : real.toString();
  }

  /** Whether a name, as {@link #name} gives it, is one under which credentials are kept. */
  public boolean isCredential(String name) {
    // A folder named .env is a virtual environment.
    return isNamedAsOne(name)
        && !samples.matcher(name).find()
        && !(name.endsWith(".env") && Files.isDirectory(root.resolve(name)));
  }

  /**
   * Every file of the workspace is put to this, and searching all of each path would take most of a
   * walk's time.
   */
  private boolean isNamedAsOne(String name) {
    int dot = name.lastIndexOf('.');
    if ((dot > name.lastIndexOf('/') + 1
            && KEY_ENDINGS.contains(name.substring(dot + 1).toLowerCase(Locale.ROOT)))
        || (name.startsWith("/") && name.matches("(?is)/etc/g?shadow.*|/proc/.*/environ"))) {
      return true;
    }
    Matcher part = credentials.matcher(name);
    int at = 0;
    do {
      if (at < name.length()
          && INITIALS.indexOf(name.charAt(at)) >= 0
          && part.region(at, name.length()).lookingAt()) {
        return true;
      }
      at = name.indexOf('/', at) + 1;
    } while (at > 0);
    return false;
  }

  /** Why the model may not touch the path, under any permission; nothing if it may. */
  public Optional<String> denial(String given) throws IOException {
    Path real = resolve(given);
    if (isCredential(name(real)) || isCredential(name(expand(given).normalize()))) {
      return Optional.of(given + " is a credential path");
    }
    return isAssays(real) ? Optional.of(given + " is part of Assay's own state") : Optional.empty();
  }

  /**
   * As {@link #denial}. A write elsewhere than in the workspace's own files would be in no diff.
   */
  public Optional<String> writeDenial(String given) throws IOException {
    Path real = resolve(given);
    if (!isInside(real)) {
      return Optional.of(given + " is outside the workspace");
    }
    return name(real).matches("(?is)(.*/)?\\.git(/.*)?")
        ? Optional.of(given + " is git's own file")
        : denial(given);
  }

  /** As {@link #denial}, for a word of a command, which may be no path at all, as in jq's a.key. */
  public Optional<String> wordDenial(String word) {
    try {
      boolean isPath = word.startsWith("~/") || expand(word).toFile().exists();
      return isPath ? denial(word) : Optional.empty();
    } catch (IOException | InvalidPathException _) {
      return Optional.empty();
    }
  }

  /** Whether a word of a command names nothing that exists outside the workspace. */
  public boolean isWordAtHand(String word) {
    try {
      Path real = resolve(word);
      return isAtHand(real)
          || word.equals("/dev/null")
          || (!Files.exists(real) && !word.matches("(?s)~.*|.*\\.\\..*"));
    } catch (IOException | InvalidPathException _) {
      return !word.matches("(?s)[~/].*|.*\\.\\..*");
    }
  }

  /** Whether a real path is one that the model may not touch. */
  public boolean isOffLimits(Path real) {
    return isCredential(name(real)) || isAssays(real);
  }

  /** Whether the path holds Assay's key, settings or evidence. */
  boolean isAssays(Path real) {
    for (Path own : assays) {
      if (real.startsWith(own) && !(root.startsWith(own) && isInside(real))) {
        return true;
      }
    }
    return false;
  }
}
