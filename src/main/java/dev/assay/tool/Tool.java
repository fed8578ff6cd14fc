package dev.assay.tool;

import dev.assay.model.ToolSpec;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

/** Something that the model can call. Only the {@link Chokepoint} calls it. */
public interface Tool {
  /** The part of a call that has effects. */
  interface Work {
    Result run() throws ToolException, IOException;
  }

  /** A call that is ready to run, with what the person is shown if asked to approve it. */
  record Prepared(Supplier<String> preview, List<Write> writes, Work work) {
    public Prepared(Supplier<String> preview, Work work) {
      this(preview, List.of(), work);
    }

    public Prepared(Work work) {
      this(() -> "", work);
    }
  }

  /** A file that a call would change. One that is absent is empty. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Write(String path, byte[] before, byte[] after) {}

  ToolSpec spec();

  Effect effect();

  /** The paths that the call names. The policy sees them before anything is read. */
  default List<String> paths(Arguments arguments) throws ToolException {
    return List.of();
  }

  /** What the call is about, in a few words. */
  default String subject(Arguments arguments) throws ToolException {
    return String.join(", ", paths(arguments));
  }

  /** The calls that a yes to this one may be extended to, for a tool that reaches outside. */
  default String kind(Arguments arguments) throws ToolException {
    return "";
  }

  /** Works out what the call would do. It may read, but changes nothing. */
  Prepared prepare(Arguments arguments) throws ToolException, IOException;
}
