package dev.assay.session;

import dev.assay.projection.Row;
import dev.assay.projection.RunView;
import java.util.List;
import java.util.Optional;

/** A session or a past run, as front ends see it. One thread takes its updates; any may send. */
public interface Feed {
  /** What there is to show. */
  enum Kind {
    /** One task after another, as the person types them. */
    SESSION,
    /** Work that was given beforehand. */
    TASK,
    /** A run that is read from its bundle. */
    PAST
  }

  Kind kind();

  /** Waits for the next update. The last is {@link Update.Closed}. */
  Update take() throws InterruptedException;

  /** The next update, if it has come. */
  Optional<Update> poll();

  /** Says what to call, from any thread, whenever an update comes. It must not block. */
  default void onUpdate(Runnable wake) {}

  default void send(Request request) {}

  /** The end of the text that is streaming now. It is no record, and no verdict reads it. */
  default String progress() {
    return "";
  }

  /** How far the check of a bundle has come, while that goes on. */
  default Optional<RunView.Count> checking() {
    return Optional.empty();
  }

  /** What the person has said that the model has yet to be given. */
  default List<String> queued() {
    return List.of();
  }

  /** The workspace's files, as far as they are known. Asking has them listed. */
  default List<String> files() {
    return List.of();
  }

  /**
   * The commands that files add, each as the label of a row, as far as they are known. Asking has
   * them read.
   */
  default List<Row> commands() {
    return List.of();
  }
}
