package dev.assay.cli;

import dev.assay.tool.mcp.ServerSpec;
import dev.assay.tool.mcp.Servers;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What the runs of a session share, and their workers with them.
 *
 * @param granted the kinds of call that the person has allowed for the session
 * @param editorsServers those that an editor has named
 */
record Household(Set<String> granted, Servers servers, List<ServerSpec> editorsServers) {
  Household(Project project, List<ServerSpec> editorsServers) {
    this(ConcurrentHashMap.newKeySet(), new Servers(project.root()), editorsServers);
  }
}
