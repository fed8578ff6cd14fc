package dev.assay.tool.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.exec.Cancellation;
import dev.assay.ledger.Jsons;
import dev.assay.model.ToolSpec;
import dev.assay.projection.Conversation;
import dev.assay.tool.Arguments;
import dev.assay.tool.Effect;
import dev.assay.tool.Result;
import dev.assay.tool.Scrubbed;
import dev.assay.tool.Tool;
import dev.assay.tool.ToolException;
import dev.assay.tool.Untrusted;
import dev.assay.verify.Sha256;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.node.ObjectNode;

/** One tool of a server, under a name that every provider takes. */
final class ServerTool implements Tool {
  private static final int LONGEST_NAME = 64;
  private static final int LONGEST_DESCRIPTION = 2000;

  private final Connection server;
  private final McpSchema.Tool tool;
  private final Cancellation cancellation;

  ServerTool(Connection server, McpSchema.Tool tool, Cancellation cancellation) {
    this.server = server;
    this.tool = tool;
    this.cancellation = cancellation;
  }

  @Override
  public ToolSpec spec() {
    ObjectNode schema = Jsons.MAPPER.valueToTree(requireNonNullElse(tool.inputSchema(), Map.of()));
    schema.put("type", "object").remove("$schema");
    schema.withObjectProperty("properties");
    return new ToolSpec(
        name(),
        Conversation.clip(requireNonNullElse(tool.description(), tool.name()), LONGEST_DESCRIPTION),
        schema);
  }

  private String name() {
    String whole = "mcp__" + server.name() + "__" + tool.name();
    String plain = whole.replaceAll("[^\\w-]", "_");
    return plain.equals(whole) && plain.length() <= LONGEST_NAME
        ? plain
        : plain.substring(0, Math.min(plain.length(), LONGEST_NAME - 7))
            + "_"
            + Sha256.of(whole).substring(0, 6);
  }

  /**
   * The server's word that a tool only reads lets it into modes that cannot write, and spares it no
   * approval.
   */
  @Override
  public Effect effect() {
    return tool.annotations() != null && Objects.equals(tool.annotations().readOnlyHint(), true)
        ? Effect.FETCH
        : Effect.OUTSIDE;
  }

  @Override
  public String subject(Arguments arguments) {
    return Conversation.clip(arguments.node().toString(), 200).replace('\n', ' ');
  }

  @Override
  public String kind(Arguments arguments) {
    return "calls of " + name();
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException {
    Scrubbed.refuseNewMarkers("", arguments.node().toString());
    return new Prepared(
        arguments.node()::toPrettyString,
        () -> {
          McpSchema.CallToolResult result =
              server.call(
                  tool.name(),
                  Jsons.MAPPER.convertValue(arguments.node(), new TypeReference<>() {}),
                  cancellation);
          List<McpSchema.Content> content = requireNonNullElse(result.content(), List.of());
          String text =
              content.isEmpty() && result.structuredContent() != null
                  ? new String(Jsons.bytes(result.structuredContent()), UTF_8)
                  : content.stream().map(ServerTool::text).collect(joining("\n"));
          String marked = Untrusted.from("the MCP server " + server.name(), text);
          return Objects.equals(result.isError(), true)
              ? Result.failure("The server reports an error.\n" + marked)
              : Result.of(marked);
        });
  }

  private static String text(McpSchema.Content content) {
    return switch (content) {
      case McpSchema.TextContent words -> words.text();
      case McpSchema.ResourceLink link -> "[a link to " + link.uri() + ": " + link.name() + "]";
      case McpSchema.EmbeddedResource embedded
          when embedded.resource() instanceof McpSchema.TextResourceContents file ->
          file.text();
      default -> "[" + content.type() + " content, which cannot be shown]";
    };
  }
}
