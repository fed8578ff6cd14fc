package dev.assay.tool.research;

import dev.assay.tool.Arguments;
import dev.assay.tool.Schema;
import dev.assay.tool.Tool;
import dev.assay.tool.ToolException;
import java.io.IOException;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A tool that a slash command runs too, with the same arguments. */
public interface Lookup extends Tool {
  /** The part that takes time. */
  interface Search {
    LookupResult run() throws IOException;
  }

  /** Checks the arguments, and makes no request. */
  Search plan(Arguments arguments) throws ToolException;

  @Override
  default Prepared prepare(Arguments arguments) throws ToolException {
    boolean asJson = choice(arguments, "format", List.of("text", "json"), "text").equals("json");
    Search search = plan(arguments);
    return new Prepared(() -> search.run().result(asJson));
  }

  /** The arguments that every look-up takes. */
  static Schema schema() {
    return new Schema().optional("format", oneOf(List.of("text", "json")));
  }

  static JsonNode oneOf(List<String> words) {
    ObjectNode type = Schema.text();
    words.forEach(type.putArray("enum")::add);
    return type;
  }

  static String choice(Arguments arguments, String name, List<String> words, String otherwise)
      throws ToolException {
    return among(name, arguments.text(name, otherwise), words);
  }

  static String among(String name, String word, List<String> words) throws ToolException {
    if (!words.contains(word)) {
      throw new ToolException(
          "The argument "
              + name
              + " is \""
              + word
              + "\"; accepted: "
              + String.join(", ", words)
              + ".");
    }
    return word;
  }
}
