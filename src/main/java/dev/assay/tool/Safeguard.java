package dev.assay.tool;

/** What has to be in place before a call may change anything. Each method returns once it is. */
public interface Safeguard {
  /** The base is captured, and for a command the sandbox is up. */
  void before(Effect effect);

  /** The workspace as it is now can be brought back. */
  void keepCopy(String why);
}
