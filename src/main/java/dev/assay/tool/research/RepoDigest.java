package dev.assay.tool.research;

import dev.assay.config.UsageException;
import dev.assay.model.ToolSpec;
import dev.assay.tool.Arguments;
import dev.assay.tool.Effect;
import dev.assay.tool.Schema;
import dev.assay.tool.ToolException;
import dev.assay.workspace.GitHub;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sums up a repository on GitHub without cloning it. */
record RepoDigest(Services services) implements Lookup {
  private static final Pattern NAME =
      Pattern.compile(
          "(?:(?:https?://|git@|(?=[\\w-]+\\.))(?<host>[\\w.-]+)(?::\\d+(?=/))?[/:])?"
              + "(?<name>\\w[\\w-]*/(?!\\.+(?:git)?(?:[/?#]|$))[\\w.-]+?)(?:\\.git)?(?:[/?#]\\S*)?");

  @Override
  public ToolSpec spec() {
    return Lookup.schema()
        .required("repo", Schema.text("OWNER/REPO, or its URL"))
        .of(
            "github_repo_digest",
            "Sum up a GitHub repository: languages, manifests, CI, likely commands, excerpts.");
  }

  @Override
  public Effect effect() {
    return Effect.FETCH;
  }

  @Override
  public String subject(Arguments arguments) throws ToolException {
    return arguments.text("repo");
  }

  @Override
  public String kind(Arguments arguments) {
    return "digests of GitHub repositories";
  }

  @Override
  public Search plan(Arguments arguments) throws ToolException {
    Matcher parts = NAME.matcher(subject(arguments).strip());
    if (!parts.matches()) {
      throw new ToolException(
          "\"" + subject(arguments) + "\" names no repository; give OWNER/REPO or its URL.");
    }
    try {
      if (!GitHub.of(services.environment()).serves(parts.group("host"))) {
        throw new ToolException(
            "Set GITHUB_API_URL to the API of "
                + parts.group("host")
                + " to read a repository there.");
      }
    } catch (UsageException e) {
      throw new ToolException(e.getMessage() + ".");
    }
    String name = parts.group("name");
    return () -> new Digest(services.open("github"), name).read();
  }
}
