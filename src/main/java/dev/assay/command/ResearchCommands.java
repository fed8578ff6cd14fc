package dev.assay.command;

import java.util.List;

/** The commands that look things up. */
final class ResearchCommands {
  static final List<SlashCommand> ALL = List.of();

  private ResearchCommands() {}
}
