package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.exec.Programs;
import dev.assay.ui.Tty;
import dev.assay.ui.screen.FullScreen;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.LoggerFactory;
import sun.misc.Signal;

/** The program's entry. All that it knows of the process goes into one {@link Host}. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Preloading.start(Main::isTerminal);
    Host host = host();
    int code = new Cli(host).run(List.of(args));
    host.out().flush();
    System.exit(code);
  }

  static Host host() {
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) ->
        LoggerFactory.getLogger(Main.class).error("Thread {} failed", thread.getName(), failure));
    PrintStream out =
        new PrintStream(
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 14),
            false,
            UTF_8);
    PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    return new Host(
        environment(),
        Path.of("").toAbsolutePath(),
        System.in,
        out,
        err,
        () ->
            isTerminal()
                ? Optional.of(() -> new Tty(new Programs(environment())))
                : Optional.empty(),
        FullScreen::new,
        Main::onStopSignal);
  }

  /** The person's variables. The launcher changes the locale for this process alone. */
  private static Map<String, String> environment() {
    Map<String, String> environment = new HashMap<>(System.getenv());
    String locale = System.getProperty("assay.locale");
    if (locale != null) {
      environment.put("LC_ALL", locale);
      environment.remove("LC_ALL", "");
    }
    return environment;
  }

  @SuppressWarnings("SystemConsoleNull") // JDK 25 has gone back to null where there is no terminal.
  private static boolean isTerminal() {
    return System.console() != null;
  }

  private static void onStopSignal(Runnable action) {
    for (String name : List.of("INT", "TERM", "HUP")) {
      Signal.handle(new Signal(name), _ -> action.run());
    }
  }
}
