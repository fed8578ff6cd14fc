package dev.assay.ui;

import dev.assay.projection.Page;
import dev.assay.session.Request;
import dev.assay.ui.keys.GlobalAction;
import java.nio.file.Path;
import java.util.Optional;

/** What a key led to: a new state, and perhaps something for the world outside to do. */
public record Step(UiState state, Optional<Intent> intent) {
  /** What a key asks for beyond a change of state. */
  public sealed interface Intent {}

  /** Sends a request. */
  public record Send(Request request) implements Intent {}

  /** Adds a remark to the transcript, and speaks it if speech is on. */
  public record Say(Page page) implements Intent {}

  /** Opens a file or folder on the desktop. */
  public record Open(Path path) implements Intent {}

  /** Puts text on the clipboard. */
  public record Copy(String text) implements Intent {}

  /** Works the speech or the dictation. */
  public record Sound(GlobalAction action) implements Intent {}

  /** What takes the terminal away. */
  public enum HandOver implements Intent {
    EDITOR,
    SUSPEND,
    LEAVE
  }

  Step(UiState state) {
    this(state, Optional.empty());
  }

  Step(UiState state, Intent intent) {
    this(state, Optional.of(intent));
  }
}
