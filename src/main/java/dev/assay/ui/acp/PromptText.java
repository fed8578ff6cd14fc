package dev.assay.ui.acp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.config.UsageException;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.net.URLDecoder;
import tools.jackson.databind.JsonNode;

/** Turns the blocks of an editor's prompt into what the person would have typed. */
final class PromptText {
  private PromptText() {}

  static String of(JsonNode blocks, PathPolicy policy) throws IOException {
    StringBuilder text = new StringBuilder();
    StringBuilder attached = new StringBuilder();
    for (JsonNode block : blocks) {
      switch (block.path("type").asString("")) {
        case "text" -> text.append(block.path("text").asString(""));
        case "resource_link" -> mention(text, name(block.path("uri").asString(""), policy));
        case "resource" -> {
          String name = name(block.at("/resource/uri").asString(""), policy);
          mention(text, name);
          attached
              .append("\n\n")
              .append(name)
              .append(
                  policy.isCredential(name.replaceFirst("#.*", ""))
                      ? " is withheld, as it holds credentials."
                      : ", as the editor has it:\n"
                          + Notices.fenced(block.at("/resource/text").asString("[no text]")));
        }
        default ->
            throw new UsageException(
                "Assay takes no "
                    + block.path("type").asString("")
                    + " block. Name an image file as @PATH");
      }
    }
    if (text.toString().isBlank()) {
      throw new UsageException("The prompt is empty");
    }
    return text.append(attached).toString().strip();
  }

  private static void mention(StringBuilder text, String name) {
    text.append(
            text.isEmpty() || Character.isWhitespace(text.charAt(text.length() - 1)) ? "@" : " @")
        .append(name.contains(" ") ? '"' + name + '"' : name)
        .append(' ');
  }

  private static String name(String address, PathPolicy policy) throws IOException {
    if (!address.startsWith("file:")) {
      return address;
    }
    // Some editors leave spaces as they are, which URI would refuse.
    String[] parts =
        URLDecoder.decode(
                address.replaceFirst("^file:(//[^/]*)?", "").replace("+", "%2B").replace('#', '\n'),
                UTF_8)
            .split("\n", 2);
    return policy.name(policy.resolve(parts[0])) + (parts.length == 2 ? "#" + parts[1] : "");
  }
}
