package dev.assay.ui;

import dev.assay.session.Update;
import java.io.IOException;

/** Shows the state of things on a terminal: by painting it, or by saying what changed. */
public interface Presenter {
  /** Makes one for a terminal. */
  interface Opener {
    Presenter open(Device device, Look look) throws IOException;
  }

  /** Hears of an update, which the scene already holds. */
  default void heard(Update update, Scene scene) throws IOException {}

  /** Hears of what a key did. */
  default void pressed(UiState before, UiState after, Scene scene) throws IOException {}

  /** Hears that what was being typed has been sent. */
  default void sent() throws IOException {}

  /** Brings the terminal up to date. */
  void show(UiState state, Scene scene) throws IOException;

  void close() throws IOException;
}
