package dev.assay.cli;

import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.config.Table;
import dev.assay.config.UsageException;
import dev.assay.context.Mode;
import dev.assay.exec.Cancellation;
import dev.assay.tool.Hook;
import dev.assay.tool.mcp.ServerSpec;
import dev.assay.tool.web.WebSearch;
import dev.assay.verify.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What the settings and the mode add to a run. It is made before the run begins, so that a mistake
 * costs none.
 */
record Extras(Mode mode, List<Hook> hooks, List<ServerSpec> servers) {
  static Extras of(String modeName, Settings settings, Project project, Household household) {
    Mode mode = Mode.named(modeName);
    Map<String, String> environment = project.preferences().environment();
    List<ServerSpec> given = household.editorsServers();
    List<Table> tables = new ArrayList<>(List.of(mode.servers()));
    tables.addAll(settings.servers());
    List<ServerSpec> servers = new ArrayList<>(ServerSpec.configured(tables));
    for (ServerSpec server : servers) {
      if (mode.servers().has(server.name()) && !server.missing(environment).isEmpty()) {
        throw new UsageException(
            mode.name()
                + " mode needs a key: use /"
                + server.name()
                + "-config, or set "
                + Words.some(server.missing(environment)));
      }
    }
    servers.removeIf(
        server -> given.stream().anyMatch(other -> other.name().equals(server.name())));
    servers.addAll(given);
    if (settings.find(Setting.SEARCH).isPresent()) {
      var _ = new WebSearch(settings, environment, new Cancellation());
    }
    return new Extras(mode, Hook.configured(settings), servers);
  }
}
