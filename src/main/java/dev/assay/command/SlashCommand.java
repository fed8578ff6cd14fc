package dev.assay.command;

import dev.assay.config.Setting;
import dev.assay.model.ModelException;
import dev.assay.session.Session;
import java.io.IOException;
import java.util.Optional;

/** Something that the person can type after a slash. It runs on the session thread. */
public interface SlashCommand {
  /** Its name, with the slash, and after a space what it takes. */
  String usage();

  String help();

  /** Throws a {@link UsageException} for an argument that it does not take. */
  void run(Session session, String argument)
      throws IOException, ModelException, InterruptedException;

  /** Whether it makes sense only after earlier runs. */
  default boolean concernsEarlierRuns(String argument) {
    return false;
  }

  /** The setting that its argument changes, if that lasts only as long as the session. */
  default Optional<Setting> sessionSetting() {
    return Optional.empty();
  }

  default String name() {
    return usage().split(" ", 2)[0];
  }
}
