package dev.assay.cli;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.FileAppender;
import ch.qos.logback.core.LayoutBase;
import ch.qos.logback.core.spi.ContextAwareBase;
import ch.qos.logback.core.status.NopStatusListener;
import dev.assay.config.Folders;
import dev.assay.config.UsageException;
import dev.assay.ledger.Scrubber;
import dev.assay.verify.Printable;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;

/**
 * Sends the log to a file in the state folder, scrubbed as the ledger is. Logback finds this class
 * by itself when the first logger is made, so a run that logs nothing never loads it.
 */
public final class Logs extends ContextAwareBase implements Configurator {
  /** Logback makes this class with no arguments, so the names reach it as a property. */
  static final String KEY_VARIABLES = "assay.keyVariables";

  @Override
  public ExecutionStatus configure(LoggerContext context) {
    // With no listener, Logback prints its own troubles on the screen.
    context.getStatusManager().add(new NopStatusListener());
    Scrubbing layout = new Scrubbing();
    layout.start();
    FileAppender<ILoggingEvent> appender = new FileAppender<>();
    appender.setContext(context);
    appender.setLayout(layout);
    try {
      Folders folders = Folders.from(System.getenv());
      folders.ensure("logs");
      appender.setFile(folders.log().toString());
      appender.start();
    } catch (UsageException _) {
      // With no state folder there is no log, and the command says why.
    }
    context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.WARN);
    context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(appender);
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }

  private static final class Scrubbing extends LayoutBase<ILoggingEvent> {
    @Override
    public String doLayout(ILoggingEvent event) {
      String line =
          event.getInstant()
              + " "
              + event.getLevel()
              + " ["
              + event.getThreadName()
              + "] "
              + event.getFormattedMessage()
              + "\n"
              + ThrowableProxyUtil.asString(event.getThrowableProxy());
      return Printable.text(
          new Scrubber(
                  System.getenv(),
                  Set.copyOf(List.of(System.getProperty(KEY_VARIABLES, "").split(" ", -1))))
              .scrub(line));
    }
  }
}
