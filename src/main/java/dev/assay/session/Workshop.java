package dev.assay.session;

import dev.assay.context.Reach;
import dev.assay.context.memory.Memory;
import dev.assay.exec.Cancellation;
import dev.assay.ledger.Records;
import dev.assay.model.ModelException;
import dev.assay.model.Models;
import dev.assay.tool.mcp.Servers;
import java.io.IOException;
import java.util.List;

/**
 * Makes a session's runs, and carries over what one leaves to the next. Owned by the session
 * thread.
 */
public interface Workshop {
  /**
   * Prepares a run to follow the {@code earlier} ones. Throws, with nothing started, if the
   * settings do not allow one.
   */
  TaskRun prepare(Job job, List<Records> earlier) throws IOException, ModelException;

  /** Hears of each run that ends, and of those of a session that is taken up again. */
  void ended(StoredRun run, Records records, Conclusion conclusion);

  /** Takes the workspace as it is for the next base. Returns false if it would be that anyway. */
  boolean acceptTree();

  /** Lets go of the base, as another session is about to be taken up. */
  void leave();

  /** The providers and models under the settings in force. */
  Models models();

  /** Where skills, rules and memory are found. Any thread may call it. */
  Reach reach() throws IOException;

  Memory memory();

  /**
   * Starts the MCP servers that the next task would have, those that failed too, and says how each
   * stands.
   */
  List<Servers.Standing> servers(Cancellation cancellation);

  /** The workspace's files. Any thread may call it. */
  List<String> files() throws IOException;

  void close();
}
