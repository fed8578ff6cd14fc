package dev.assay.session;

import dev.assay.ledger.Records;
import dev.assay.model.ModelException;
import java.io.IOException;
import java.util.List;

/**
 * Makes a session's runs, and carries over what one leaves to the next. Owned by the session
 * thread.
 */
public interface Workshop {
  /** Prepares a run. Throws, with nothing started, if the settings do not allow one. */
  TaskRun prepare(Job job) throws IOException, ModelException;

  void ended(Job job, Conclusion conclusion, Records records);

  /** Takes the workspace as it is for the next base. Returns false if it would be that anyway. */
  boolean acceptTree();

  /** Forgets the conversation. The base stays. */
  void forget();

  /** The workspace's files. Any thread may call it. */
  List<String> files() throws IOException;

  void close();
}
