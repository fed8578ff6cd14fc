package dev.assay.command;

import dev.assay.config.Preferences;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.config.UsageException;
import dev.assay.model.ModelException;
import dev.assay.model.Models;
import dev.assay.model.Offer;
import dev.assay.model.Vendor;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.session.Feed;
import dev.assay.session.Prompt;
import dev.assay.session.Request;
import dev.assay.session.Session;
import dev.assay.session.Update;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Picks the session's model from a provider's catalogue, or sets one up for good. */
final class ModelCommand implements SlashCommand {
  private static final int MOST_OFFERED = 20;
  private static final String FREE_ROUTER = "openrouter:openrouter/free";

  @Override
  public String usage() {
    return "/model [PROVIDER] [WORDS]|PROVIDER:ID|setup";
  }

  @Override
  public String help() {
    return "Pick a model from a provider's catalogue, or name one";
  }

  @Override
  public void run(Session session, String argument)
      throws IOException, ModelException, InterruptedException {
    Models models = session.workshop().models();
    if (argument.equals("setup")) {
      session.requireIdle();
      Setup.run(session);
      return;
    }
    Optional<String> chosen =
        models.prefix(argument).isPresent()
            ? Optional.of(argument)
            : pick(session, models, argument);
    if (chosen.isPresent()) {
      session.send(new Request.Configure(Setting.MODEL, models.named(chosen.get()).name()));
    }
    session.tell(
        Page.note(
            "using",
            session
                    .preferences()
                    .settings()
                    .find(Setting.MODEL)
                    .orElse("no model by name; /model setup finds one")
                + session
                    .preferences()
                    .settings()
                    .find(Setting.FALLBACK_MODEL)
                    .map(fallback -> ", falling back on " + fallback)
                    .orElse("")));
  }

  private static Optional<String> pick(Session session, Models models, String argument)
      throws ModelException, InterruptedException {
    List<String> words =
        new ArrayList<>(List.of(argument.toLowerCase(Locale.ROOT).split("\\s+", -1)));
    Optional<String> named =
        models.vendors().stream().map(Vendor::name).filter(words.getFirst()::equals).findFirst();
    named.ifPresent(words::remove);
    Optional<String> provider = named.or(models::provider);
    if (provider.isEmpty()) {
      if (!argument.isEmpty()) {
        throw new UsageException("Name the provider too: /model PROVIDER:ID");
      }
      return Optional.empty();
    }
    List<Offer> offers =
        models.offers(provider.get()).stream()
            .filter(offer -> words.stream().allMatch(offer.id().toLowerCase(Locale.ROOT)::contains))
            .toList();
    if (offers.stream().anyMatch(offer -> offer.id().equals(argument))) {
      return Optional.of(provider.get() + ":" + argument);
    } else if (offers.isEmpty()) {
      throw new UsageException(
          provider.get()
              + " lists no such model. To use one all the same: /model "
              + provider.get()
              + ":ID");
    }
    List<String> options =
        offers.stream().map(offer -> offer.id() + " (" + offer.facts().describe() + ")").toList();
    if (session.kind() != Feed.Kind.SESSION) {
      session.tell(
          new Page(
              "models", options.stream().map(option -> new Row(provider.get(), option)).toList()));
      return Optional.empty();
    }
    String more =
        offers.size() > MOST_OFFERED
            ? " These are " + MOST_OFFERED + " of " + offers.size() + "; /model WORDS narrows them."
            : "";
    return session
        .ask(
            new Prompt(
                "Which model of " + provider.get() + "? Prices are for a million tokens." + more,
                options.stream().limit(MOST_OFFERED).toList(),
                false))
        .map(answer -> options.contains(answer) ? offers.get(options.indexOf(answer)).id() : answer)
        .map(id -> models.prefix(id).isPresent() ? id : provider.get() + ":" + id);
  }

  /** Makes it the person's model for good. */
  static void keep(Session session, String model) throws IOException {
    Models models = session.workshop().models();
    for (Setting stranded : models.addressing().strandedBy(models.prefix(model).orElseThrow())) {
      session.tell(
          Page.note(
              "removed",
              stranded.key()
                  + " = "
                  + session
                      .preferences()
                      .settings()
                      .find(stranded, Settings.Layer.USER)
                      .orElseThrow()
                  + ", which was for the provider before"));
      session.preferences().forget(stranded);
    }
    session.preferences().save(Setting.MODEL, model);
  }

  /** Makes OpenRouter's free router the one model, so that no other can run up a bill. */
  static void useFreeRouter(Session session) throws IOException {
    Preferences preferences = session.preferences();
    preferences.forget(Setting.LIGHT_MODEL);
    preferences.forget(Setting.FALLBACK_MODEL);
    keep(session, FREE_ROUTER);
    session.post(new Update.Reconfigured());
    boolean hasKey =
        !session
            .workshop()
            .models()
            .vendor("openrouter")
            .variablesSet(preferences.environment())
            .isEmpty();
    session.tell(
        Page.note(
            "using",
            FREE_ROUTER
                + ", with no other model beside it"
                + (hasKey ? "" : ". It needs a key: /keys add openrouter")));
  }
}
