package dev.assay.command;

import static java.util.Objects.requireNonNull;

import dev.assay.config.Preferences;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.config.Trust;
import dev.assay.config.UsageException;
import dev.assay.exec.Cancellation;
import dev.assay.ledger.Scrubber;
import dev.assay.model.Model;
import dev.assay.model.ModelException;
import dev.assay.model.Models;
import dev.assay.model.Offer;
import dev.assay.model.Vendor;
import dev.assay.projection.Message;
import dev.assay.projection.Page;
import dev.assay.routing.RewardLog;
import dev.assay.session.Prompt;
import dev.assay.session.Request;
import dev.assay.session.Session;
import dev.assay.session.Update;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/** Asks for a provider, its key, a model and a permission mode, and keeps them once they work. */
public final class Setup {
  private static final int MOST_MODELS_OFFERED = 8;

  private final Session session;
  private final Preferences preferences;
  private final Map<Setting, String> chosen = new EnumMap<>(Setting.class);
  private final Map<String, String> keys = new HashMap<>();

  private Setup(Session session) {
    this.session = session;
    this.preferences = session.preferences();
  }

  /** Settles on the model that is named or at hand, and with none, asks. */
  public static void ifNeeded(Session session) throws IOException, InterruptedException {
    Preferences preferences = session.preferences();
    Trust trust = preferences.settings().trust();
    if (!trust.isGiven()) {
      if (!session.confirms(trust.request() + "\nDo you trust it?")) {
        session.tell(
            Page.note(
                "trust",
                "not given, so "
                    + (trust.concernsTheModel() ? "no model is asked here" : "none of that runs")
                    + ". To agree later, run: assay trust"));
        if (trust.concernsTheModel()) {
          return;
        }
      } else {
        trust.give();
        preferences.reload();
      }
    }
    // Once there is a calibration, each task gets the model that suits it.
    if (preferences.settings().find(Setting.MODEL).isEmpty()
        && !new RewardLog(preferences.folders()).exists()) {
      try {
        session.send(
            new Request.Configure(Setting.MODEL, session.workshop().models().open().name()));
      } catch (UsageException | ModelException e) {
        session.tell(
            Page.note(
                "set-up",
                e instanceof ModelException
                    ? String.valueOf(e.getMessage())
                    : "No model was named or found, so here are a few questions."));
        run(session);
      }
    }
  }

  static void run(Session session) throws IOException, InterruptedException {
    while (true) {
      try {
        new Setup(session).ask();
        return;
      } catch (ModelException | UsageException e) {
        session.tell(Page.error(String.valueOf(e.getMessage())));
      } catch (CancellationException _) {
        session.tell(Page.note("set-up", "left; nothing was saved. /model setup starts it again"));
        return;
      }
    }
  }

  private void ask() throws IOException, ModelException, InterruptedException {
    List<String> names = models().vendors().stream().map(Vendor::name).toList();
    String name =
        answer(new Prompt("Which provider? For any other server, type local.", names, false));
    Vendor vendor =
        models().vendors().stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow(() -> UsageException.unknown("There is no such provider", names));
    if (vendor.url().isEmpty()) {
      chosen.put(
          Setting.LOCAL_ENDPOINT,
          answer(new Prompt("What is its URL? It usually ends in /v1.", List.of(), false))
              .replaceFirst("^(?=localhost|127\\.)", "http://"));
    } else if (!vendor.keyVariables().isEmpty()) {
      keys.put(
          vendor.keyVariables().getFirst(),
          answer(
              new Prompt(
                  "What is your key? It is not shown, and is kept in a file that only you can"
                      + " read.",
                  List.of(),
                  true)));
    }
    try {
      session.tell(Page.note("set-up", "asking " + name + " for its models"));
      chosen.put(
          Setting.MODEL,
          name
              + ":"
              + answer(
                  new Prompt(
                      "Which model? Any other can be typed.",
                      models().offers(name).stream()
                          .map(Offer::id)
                          .limit(MOST_MODELS_OFFERED)
                          .toList(),
                      false)));
      session.tell(
          Page.note("set-up", "checking " + chosen.get(Setting.MODEL) + " with one short request"));
      tryOut(models().open());
    } catch (ModelException e) {
      // A provider may repeat a wrong key in its complaint.
      throw new UsageException(
          new Scrubber(keys, keys.keySet()).scrub(String.valueOf(e.getMessage())), e);
    }
    List<String> modes =
        List.of(
            "ask: you approve every read, edit and command",
            "auto: you approve commands that do more than read",
            "yolo: nothing is asked");
    do {
      chosen.put(
          Setting.PERM,
          answer(new Prompt("What needs your approval?", modes, false)).replaceFirst(":.*", ""));
    } while (!Setting.PERM.accepts().test().test(chosen.get(Setting.PERM)));
    ModelCommand.keep(session, requireNonNull(chosen.get(Setting.MODEL)));
    for (Map.Entry<String, String> key : keys.entrySet()) {
      // Under its bare name, a key in the environment would hide it.
      preferences.saveKey(
          preferences.isFromEnvironment(key.getKey())
              ? KeysCommand.freeName(vendor, preferences.environment())
              : key.getKey(),
          Optional.of(key.getValue()));
    }
    for (Map.Entry<Setting, String> setting : chosen.entrySet()) {
      preferences.save(setting.getKey(), setting.getValue());
    }
    session.post(new Update.Reconfigured());
    session.tell(
        Page.note(
            "ready",
            chosen.get(Setting.MODEL)
                + " answers, and is saved in "
                + preferences.folders().config().resolve(Settings.FILE)));
  }

  /** Makes one short request. */
  static void tryOut(Model model) throws ModelException {
    model.reply(
        List.of(
            new Message.Instructions("This is a test of the connection."),
            new Message.User("Reply with one word.")),
        List.of(),
        _ -> {},
        new Cancellation());
  }

  private Models models() {
    Map<String, String> environment = new HashMap<>(preferences.environment());
    environment.putAll(keys);
    return session.workshop().models().with(preferences.with(chosen), environment);
  }

  private String answer(Prompt prompt) throws InterruptedException {
    return session.ask(prompt).orElseThrow(CancellationException::new);
  }
}
