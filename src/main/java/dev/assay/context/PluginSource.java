package dev.assay.context;

import dev.assay.config.UsageException;
import dev.assay.exec.Cancellation;
import dev.assay.exec.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a plugin is installed from.
 *
 * @param place a folder's absolute path, or a git repository's address
 * @param within the plugin's folder there; empty for the top
 */
public record PluginSource(String place, String within) {
  private static final Duration CLONE_LIMIT = Duration.ofMinutes(10);
  private static final Pattern ADDRESS =
      Pattern.compile("(?:(?:https?|ssh|git|file)://|\\w[\\w.-]*@\\w[\\w.-]*:)\\S+");
  private static final Pattern PAGE =
      Pattern.compile("(https?://[^/]+(?:/[^/]+){2,}?)(?:/-)?/(tree|blob)/[^/?#]+/?([^?#]*).*");

  /** Reads what the person typed: a folder or an address, and after a # a folder in it. */
  public static PluginSource parse(String typed, Path workspace, Path home) {
    String text = typed.strip().replaceFirst("^([\"'])(.*)\\1$", "$2");
    Matcher page = PAGE.matcher(text);
    if (page.matches()) {
      String folder =
          page.group(3)
              .replaceFirst(page.group(2).equals("blob") ? "/?(\\.\\w+-plugin/)?[^/]*$" : "/$", "");
      throw new UsageException(
          "That is the address of a "
              + page.group(2)
              + " page, which git cannot clone. From the repository's main branch: /plugins install"
              + " "
              + page.group(1)
              + (folder.isEmpty() ? "" : "#" + folder));
    } else if (ADDRESS.matcher(text).matches()) {
      String[] parts = text.split("#", 2);
      return new PluginSource(parts[0], parts.length == 2 ? parts[1] : "");
    }
    Path folder =
        workspace.resolve(text.startsWith("~/") ? home + text.substring(1) : text).normalize();
    if (text.isEmpty() || !Files.isDirectory(folder)) {
      throw new UsageException(
          (text.isEmpty() ? "Name" : text + " is not")
              + " a folder, or a git address such as https://HOST/OWNER/NAME");
    }
    return new PluginSource(folder.toString(), "");
  }

  /** As it is shown and stored, without any user or password. */
  public String said() {
    return place.replaceFirst("^(https?://)[^/]*@", "$1") + (within.isEmpty() ? "" : "#" + within);
  }

  /** The name for a plugin that gives itself none. */
  String lastName() {
    return (place + "/" + within).replaceFirst("(\\.git)?/*$", "").replaceFirst("(?s).*[/:]", "");
  }

  /** The plugin's folder. A repository is cloned to {@code clone} for it. */
  Path open(Path clone, Programs programs, Cancellation cancellation) throws IOException {
    if (place.startsWith("/")) {
      return Path.of(place).toRealPath();
    }
    List<String> command = new ArrayList<>(programs.withNoTerminal());
    command.addAll(
        List.of("git", "clone", "--quiet", "--depth", "1", "--", place, clone.toString()));
    ProcessBuilder git = programs.builder(command);
    git.environment().keySet().removeAll(Programs.GIT_HOOK_VARIABLES);
    git.environment().put("GIT_TERMINAL_PROMPT", "0");
    Programs.Printed printed = Programs.run(git, new byte[0], CLONE_LIMIT, cancellation);
    if (printed.exitCode() != 0) {
      throw new IOException(
          "git cannot clone " + said() + ": " + printed.errors().replace(place, said()));
    }
    Path folder = clone.resolve(within);
    if (!Files.isDirectory(folder) || !folder.toRealPath().startsWith(clone.toRealPath())) {
      throw new UsageException("The repository has no folder " + within);
    }
    return folder.toRealPath();
  }
}
