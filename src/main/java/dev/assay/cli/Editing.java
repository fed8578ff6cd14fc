package dev.assay.cli;

import dev.assay.command.Commands;
import dev.assay.session.Session;
import dev.assay.tool.mcp.ServerSpec;
import dev.assay.ui.acp.AcpServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** {@code assay acp}: sessions for an editor, each under the flags of this command line. */
record Editing(Host host, Args args) {
  Exit serve() throws InterruptedException {
    AcpServer server = new AcpServer(host.in(), host.out(), this::open);
    host.onStopSignal().accept(server::stop);
    server.serve();
    return Exit.OK;
  }

  private AcpServer.Opened open(Path workspace, List<ServerSpec> servers) throws IOException {
    Project project = Project.open(host, workspace, args.settings());
    Session session =
        new Session(
            new Launcher(
                host,
                args,
                project,
                true,
                project::lineup,
                new Household(project, servers),
                Optional.empty()),
            project.preferences(),
            Commands::parse,
            Optional.empty());
    session.open(_ -> {});
    return new AcpServer.Opened(session, project.preferences());
  }
}
