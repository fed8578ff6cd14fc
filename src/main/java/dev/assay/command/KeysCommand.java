package dev.assay.command;

import dev.assay.config.UsageException;
import dev.assay.ledger.Scrubber;
import dev.assay.model.KeyPool;
import dev.assay.model.Models;
import dev.assay.model.Vendor;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.session.Prompt;
import dev.assay.session.Session;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks after a provider's pool of keys. It shows the names of keys, and never a key. */
final class KeysCommand implements SlashCommand {
  @Override
  public String usage() {
    return "/keys status|add [PROVIDER]|remove NAME|clear [PROVIDER]";
  }

  @Override
  public String help() {
    return "Keep several keys for a provider, to be used in turn";
  }

  @Override
  public void run(Session session, String argument) throws IOException, InterruptedException {
    List<String> words = List.of(argument.split("\\s+", -1));
    Models models = session.workshop().models();
    List<String> rest = words.subList(1, words.size());
    switch (words.getFirst()) {
      case "add" -> add(session, models, rest);
      case "remove" -> remove(session, models, String.join(" ", rest));
      case "clear" -> {
        Vendor vendor = vendor(models, rest.stream().findFirst());
        for (String name : vendor.variablesSet(session.preferences().environment())) {
          session.preferences().saveKey(name, Optional.empty());
        }
        session.tell(Page.note("removed", "the stored keys of " + vendor.name()));
      }
      case "", "status" -> {}
      default -> throw new UsageException("Usage: " + usage());
    }
    session.tell(status(session));
  }

  private static Vendor vendor(Models models, Optional<String> named) {
    // What was typed in its place may be a key, so it is not repeated.
    return named
        .or(models::provider)
        .filter(name -> isVendor(models, name))
        .map(models::vendor)
        .orElseThrow(() ->
            UsageException.unknown(
                "Name the provider", models.vendors().stream().map(Vendor::name).toList()));
  }

  private static boolean isVendor(Models models, String word) {
    return models.vendors().stream().anyMatch(vendor -> vendor.name().equals(word));
  }

  private static void add(Session session, Models models, List<String> words)
      throws IOException, InterruptedException {
    Optional<String> named =
        words.stream()
            .limit(1)
            .filter(word ->
                words.size() > 1
                    || isVendor(models, word)
                    || word.length() < Scrubber.SHORTEST_SECRET)
            .findFirst();
    Vendor vendor = vendor(models, named);
    String typed = String.join(" ", words.subList(named.isPresent() ? 1 : 0, words.size()));
    String key =
        (typed.isEmpty()
                ? session.ask(
                    new Prompt(
                        "What is the key for " + vendor.name() + "? It is not shown.",
                        List.of(),
                        true))
                : Optional.of(typed))
            .orElseThrow(() ->
                new UsageException(
                    "No key was given. Without a terminal, set "
                        + vendor.keyVariable()
                        + ", and that name with _2 for a second"));
    KeyPool.requireWellFormed("What was typed", key);
    Map<String, String> environment = session.preferences().environment();
    List<String> taken = vendor.variablesSet(environment);
    if (taken.stream().noneMatch(name -> key.equals(environment.get(name)))) {
      String name = freeName(vendor, environment);
      session.preferences().saveKey(name, Optional.of(key));
      session.tell(Page.note("added", name));
    }
  }

  /** Never the bare name, which a key in the environment would hide. */
  static String freeName(Vendor vendor, Map<String, String> environment) {
    List<String> taken = vendor.variablesSet(environment);
    String first =
        taken.isEmpty() ? vendor.keyVariable() : taken.getFirst().replaceFirst("_\\d+$", "");
    return IntStream.iterate(2, number -> number + 1)
        .mapToObj(number -> first + "_" + number)
        .filter(name -> !taken.contains(name))
        .findFirst()
        .orElseThrow();
  }

  private static void remove(Session session, Models models, String given) throws IOException {
    Map<String, String> environment = session.preferences().environment();
    List<String> names =
        all(models).flatMap(vendor -> vendor.variablesSet(environment).stream()).toList();
    String name =
        IntStream.range(0, names.size())
            .filter(at ->
                given.equals(String.valueOf(at + 1))
                    || given.equals(names.get(at))
                    || given.equals(environment.get(names.get(at))))
            .mapToObj(names::get)
            .findFirst()
            .orElseThrow(() ->
                new UsageException(
                    "There is no such key; /keys status gives their numbers and names"));
    if (session.preferences().isFromEnvironment(name)) {
      throw new UsageException(name + " comes from the environment; unset it there");
    }
    session.preferences().saveKey(name, Optional.empty());
    session.tell(Page.note("removed", name));
  }

  private static Stream<Vendor> all(Models models) {
    return models.vendors().stream().map(vendor -> models.vendor(vendor.name()));
  }

  private static Page status(Session session) {
    Models models = session.workshop().models();
    List<Row> rows = new ArrayList<>();
    all(models)
        .forEach(vendor ->
            models
                .keys(vendor)
                .status()
                .forEach((name, state) ->
                    rows.add(
                        new Row(
                            "key " + (rows.size() + 1),
                            vendor.name()
                                + ", "
                                + name
                                + (session.preferences().isFromEnvironment(name)
                                    ? " in the environment: "
                                    : " stored: ")
                                + state))));
    return rows.isEmpty()
        ? Page.note("keys", "none is set; /keys add PROVIDER stores one")
        : new Page("keys", rows);
  }
}
