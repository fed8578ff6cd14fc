package dev.assay.command;

import dev.assay.bundle.SigningKey;
import dev.assay.config.Folders;
import dev.assay.config.Preferences;
import dev.assay.config.Resources;
import dev.assay.config.UsageException;
import dev.assay.exec.Programs;
import dev.assay.exec.Sandbox;
import dev.assay.exec.Site;
import dev.assay.exec.Trash;
import dev.assay.gate.Ecosystems;
import dev.assay.gate.Gates;
import dev.assay.ledger.Event.SandboxTested;
import dev.assay.ledger.Gate;
import dev.assay.model.Catalogue;
import dev.assay.model.KeyPool;
import dev.assay.model.Lineup;
import dev.assay.model.Model;
import dev.assay.model.ModelException;
import dev.assay.model.Models;
import dev.assay.model.Offer;
import dev.assay.model.Vendor;
import dev.assay.projection.Row;
import dev.assay.projection.Tone;
import dev.assay.verify.Words;
import dev.assay.workspace.Inventory;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks all that a run needs, and gives the fix for whatever fails. It spends no tokens. */
public final class Doctor {
  private static final Pattern GIT_VERSION = Pattern.compile("(\\d+)\\.(\\d+)");
  private static final int OLDEST_GIT_MINOR = 32;

  private interface Check {
    void make() throws IOException, ModelException;
  }

  private final Programs programs;
  private final Folders folders;
  private final List<Row> rows = new ArrayList<>();

  private Doctor(Map<String, String> environment) {
    this.programs = new Programs(environment);
    this.folders = Folders.from(environment);
  }

  /**
   * One row for each finding. A failure is {@link Tone#BAD}. The settings are opened here, since
   * they may be what is wrong.
   */
  public static List<Row> examine(Map<String, String> environment, Supplier<Preferences> opener) {
    Doctor doctor = new Doctor(environment);
    doctor.check("install", doctor::install);
    doctor.check("git", doctor::git);
    doctor.check("keychain", doctor::keychain);
    doctor.check(
        "settings",
        () -> {
          Preferences preferences = opener.get();
          Models models =
              new Models(
                  preferences.settings(),
                  preferences.environment(),
                  doctor.folders,
                  new Catalogue(doctor.folders));
          doctor.ok("settings", "they are valid");
          doctor.check("model", () -> doctor.model(models));
          doctor.check("sandbox", () -> doctor.sandbox(preferences));
          doctor.check("toolchains", () -> doctor.toolchains(preferences));
        });
    return doctor.rows;
  }

  /** Errors say what to do next, so one that is thrown is a finding with its fix. */
  private void check(String name, Check check) {
    try {
      check.make();
    } catch (IOException | ModelException | UsageException | UncheckedIOException e) {
      fail(name, String.valueOf(e.getMessage()));
    }
  }

  private void ok(String name, String text) {
    rows.add(new Row("ok", name + ": " + text));
  }

  private void warn(String name, String text) {
    rows.add(new Row("warning", name + ": " + text).in(Tone.WARNING));
  }

  private void fail(String name, String text) {
    rows.add(new Row("failed", name + ": " + text).in(Tone.BAD));
  }

  private void install() throws IOException {
    Files.delete(Files.createTempFile(folders.ensure("logs"), "probe", ""));
    List<String> missing =
        Stream.of("bash", "mkfifo").filter(program -> programs.find(program).isEmpty()).toList();
    if (missing.isEmpty()) {
      ok(
          "install",
          "Assay "
              + Resources.version()
              + " on Java "
              + Runtime.version().feature()
              + ", with its state in "
              + folders.state());
    } else {
      fail("install", Words.some(missing) + " is not on PATH. Install bash and coreutils");
    }
  }

  private void git() throws IOException {
    if (programs.find("git").isEmpty()) {
      fail("git", "it is not on PATH. Install git 2." + OLDEST_GIT_MINOR + " or later");
      return;
    }
    String said =
        Programs.run(
                programs.builder(List.of("git", "--version")), new byte[0], Duration.ofSeconds(20))
            .text()
            .strip();
    Matcher version = GIT_VERSION.matcher(said);
    if (version.find()
        && 1000 * Integer.parseInt(version.group(1)) + Integer.parseInt(version.group(2))
            >= 2000 + OLDEST_GIT_MINOR) {
      ok("git", said);
    } else {
      fail("git", "\"" + said + "\" is too old. Install git 2." + OLDEST_GIT_MINOR + " or later");
    }
  }

  private void keychain() {
    SigningKey key = SigningKey.load(programs, folders);
    switch (key.source()) {
      case KEYCHAIN -> ok("keychain", "it holds the signing key");
      case FILE ->
          warn(
              "keychain",
              key.note()
                  + ", so the signing key is in an owner-only file. For a keychain, install"
                  + " secret-tool and unlock a keyring");
      case RUN ->
          fail(
              "keychain",
              key.note() + ". Until that is put right, each run is signed by a key of its own");
    }
  }

  private void model(Models models) throws ModelException {
    Model model = models.open();
    ok("model", model.name() + ", " + model.facts().describe());
    Vendor vendor = models.vendor(models.prefix(model.name()).orElseThrow());
    Map<String, String> keys = models.keys(vendor).status();
    keys.forEach((name, state) -> {
      if (state.equals(KeyPool.READY)) {
        ok("keys", name + " is set");
      } else {
        warn("keys", name + " " + state + ". Check it with the provider, or /keys add another");
      }
    });
    if (keys.isEmpty()) {
      ok(
          "keys",
          vendor.usesCodexLogin()
              ? "the Codex sign-in serves"
              : "none is set for " + vendor.name());
    }
    check(
        "endpoint",
        () -> {
          List<Offer> offers = models.liveOffers(vendor.name());
          if (offers.stream()
              .anyMatch(offer -> model.name().equals(vendor.name() + ":" + offer.id()))) {
            ok("endpoint", "it answers, and lists the model");
          } else {
            warn(
                "endpoint",
                "it answers, but does not list the model among its "
                    + offers.size()
                    + ". /model shows them");
          }
        });
    Lineup.around(model, models, "", Map.of())
        .fallback()
        .ifPresent(fallback -> ok("fallback", fallback.name()));
  }

  /** Tries the sandbox that the settings ask for, over an empty folder. */
  public static SandboxTested testSandbox(Preferences preferences, Programs programs)
      throws IOException {
    Path temporary = Trash.temporary(programs.environment());
    try (Sandbox sandbox =
        new Sandbox(
            preferences.settings().containment(),
            new Site(
                programs.environment(),
                preferences.folders(),
                Files.createDirectory(temporary.resolve("workspace")),
                temporary,
                new Site.Reach(List.of(), List.of()),
                _ -> new Site.Survey(Set.of(), List.of(), List.of(), List.of(), List.of())),
            List.of())) {
      return sandbox.test();
    } finally {
      Trash.delete(temporary);
    }
  }

  private void sandbox(Preferences preferences) throws IOException {
    SandboxTested tested = testSandbox(preferences, programs);
    if (!tested.problem().isEmpty()) {
      fail(
          "sandbox",
          tested.problem()
              + ". Install bubblewrap, and allow it user namespaces; in a container, that takes a"
              + " looser seccomp profile");
    } else if (tested.mechanism().isEmpty()) {
      warn("sandbox", "it is switched off. --sandbox standard turns it on");
    } else {
      ok("sandbox", tested.inForce() + ", by " + tested.mechanism());
    }
  }

  private void toolchains(Preferences preferences) throws IOException {
    Path root = preferences.workspace();
    List<Gate> configured = Gates.configured(preferences.settings().gates());
    List<Gate> gates =
        configured.isEmpty()
            ? Ecosystems.detect(
                root,
                Inventory.of(new PathPolicy(root, folders), programs, folders).atBase().files(),
                programs)
            : configured;
    if (gates.stream().noneMatch(Gate::tests)) {
      warn(
          "toolchains",
          "no test gate was found in "
              + root
              + ", so nothing can be verified. Install its test runner, or name a gate with assay"
              + " init");
    }
    for (Gate gate : gates) {
      String program = Gates.program(gate.command());
      if (programs.canStart(program, root.resolve(gate.folder()))) {
        ok("toolchains", "gate " + gate.name() + " has " + program);
      } else if (program.matches("[\\w./+-]+")
          && !program.matches("cd|set|export|source|for|if|exit|\\.")) {
        fail(
            "toolchains",
            "gate "
                + gate.name()
                + " needs "
                + program
                + ". Install it, or change the gate in assay.toml");
      }
    }
  }
}
