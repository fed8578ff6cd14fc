package dev.assay.bench;

import dev.assay.projection.Conversation;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * What one CI file runs and needs. The services' YAML dialects differ in nesting and little in
 * their keys, so one walk reads them all.
 *
 * @param variables names only
 */
record Workflow(Set<String> commands, Set<String> variables, Set<String> images) {
  private static final Set<String> COMMAND_KEYS =
      Set.of("run", "command", "script", "before_script", "bash");
  private static final Set<String> VARIABLE_KEYS = Set.of("env", "environment", "variables");
  private static final Set<String> IMAGE_KEYS = Set.of("image", "container", "services");
  private static final Pattern VARIABLE = Pattern.compile("[A-Z][A-Z0-9_]*");
  private static final Pattern SECRET = Pattern.compile("\\bsecrets\\.(\\w+)");
  private static final Pattern GROOVY_SHELL =
      Pattern.compile("(?s)\\bsh[ (]+(?:script: *)?('''|\"\"\"|['\"])(.{1,2000}?)\\1");
  private static final Pattern GROOVY_VARIABLE =
      Pattern.compile("(?m)^\\s{0,80}([A-Z][A-Z0-9_]*) *= *\\S");
  private static final Pattern GROOVY_IMAGE =
      Pattern.compile("\\bimage[ (]+['\"]([^'\"\\n]{1,200})");

  static Workflow read(String path, String text) {
    Workflow found = new Workflow(new LinkedHashSet<>(), new TreeSet<>(), new LinkedHashSet<>());
    if (path.endsWith("Jenkinsfile")) {
      GROOVY_SHELL.matcher(text).results().forEach(step -> found.addScript(step.group(2)));
      GROOVY_VARIABLE.matcher(text).results().forEach(name -> found.variables.add(name.group(1)));
      GROOVY_IMAGE.matcher(text).results().forEach(image -> found.images.add(image.group(1)));
    } else {
      SECRET.matcher(text).results().forEach(name -> found.variables.add(name.group(1)));
      found.walk("", new YAMLMapper().readTree(text));
    }
    return found;
  }

  private void walk(String key, JsonNode node) {
    if (node.isArray()) {
      node.forEach(item -> walk(key, item));
    } else if (node.isObject() && VARIABLE_KEYS.contains(key)) {
      // Azure may list them as pairs of name and value.
      Stream.concat(
              node.propertyStream().map(Map.Entry::getKey),
              Stream.of(node.path("name").asString("")))
          .filter(VARIABLE.asMatchPredicate())
          .forEach(variables::add);
    } else if (node.isObject()) {
      // What goes to an action is no command, whatever it is called.
      node.propertyStream()
          .filter(field -> !field.getKey().equals("with"))
          .forEach(field -> walk(field.getKey(), field.getValue()));
    } else if (node.isString() && COMMAND_KEYS.contains(key)) {
      addScript(node.asString(""));
    } else if (node.isString() && IMAGE_KEYS.contains(key)) {
      images.add(node.asString(""));
    }
  }

  private void addScript(String script) {
    script
        .replaceAll("\\\\\n\\s*", "")
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .map(line -> Conversation.clip(line, 300))
        .forEach(commands::add);
  }
}
