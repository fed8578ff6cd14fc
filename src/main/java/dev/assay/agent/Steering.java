package dev.assay.agent;

import static java.util.Objects.requireNonNullElse;

import dev.assay.ledger.Event.GoalSet;
import dev.assay.ledger.Event.ImageAttached;
import dev.assay.ledger.Event.PersonSteered;
import dev.assay.ledger.Event.RequestFailed;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.tool.Hooks;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the person says to the model, with the images that it names. Safe for any thread. */
public final class Steering {
  private static final long LARGEST_IMAGE = 5 << 20;
  private static final Pattern IMAGE =
      Pattern.compile(
          "(?i)(?<!\\S)@(?:\"([^\"]+\\.(png|jpe?g|gif|webp))\"|(\\S+\\.(png|jpe?g|gif|webp))\\b)");

  private final Ledger ledger;
  private final PathPolicy policy;
  private final Queue<String> queued = new ConcurrentLinkedQueue<>();
  private final AtomicReference<@Nullable String> goal = new AtomicReference<>();
  private final AtomicBoolean wantsCompacting = new AtomicBoolean();

  public Steering(Ledger ledger, PathPolicy policy) {
    this.ledger = ledger;
    this.policy = policy;
  }

  /** Keeps the text for the model's next step. */
  public void queue(String text) {
    queued.add(text);
  }

  /** What the model has not been given. */
  public List<String> queued() {
    return List.copyOf(queued);
  }

  /** Changes the goal from the model's next step on. */
  public void setGoal(String objective) {
    goal.set(objective);
  }

  /** Has the conversation compacted before the model's next step. */
  public void compactSoon() {
    wantsCompacting.set(true);
  }

  boolean isWaiting() {
    return !queued.isEmpty() || goal.get() != null;
  }

  void deliver(Dialogue dialogue, Hooks hooks) {
    if (wantsCompacting.getAndSet(false)) {
      dialogue.compact();
    }
    Optional.ofNullable(goal.getAndSet(null))
        .filter(objective -> hooks.onPrompt(objective).isEmpty())
        .ifPresent(objective -> ledger.append(Provenance.PERSON, new GoalSet(objective)));
    for (String text; (text = queued.poll()) != null; ) {
      if (hooks.onPrompt(text).isEmpty()) {
        attachImages(text);
        ledger.append(Provenance.PERSON, new PersonSteered(text));
      }
    }
  }

  /** Records each image that the text names as {@code @path}, for the message that follows. */
  public void attachImages(String text) {
    for (MatchResult mention : IMAGE.matcher(text).results().toList()) {
      String path = requireNonNullElse(mention.group(1), mention.group(3));
      try {
        Optional<String> denial = policy.denial(path);
        Path file = policy.resolve(path);
        if (denial.isPresent() || !Files.isRegularFile(file) || Files.size(file) > LARGEST_IMAGE) {
          throw new IOException(denial.orElse("it is no file of at most 5 MiB"));
        }
        String type =
            requireNonNullElse(mention.group(2), mention.group(4))
                .toLowerCase(Locale.ROOT)
                .replace("jpg", "jpeg");
        // In this alphabet no stretch of it starts a word, so none can be taken for a secret.
        ledger.append(
            Provenance.FILE,
            new ImageAttached(
                path,
                "image/" + type,
                Base64.getUrlEncoder().encodeToString(Files.readAllBytes(file))));
      } catch (IOException | InvalidPathException e) {
        ledger.append(
            Provenance.HARNESS,
            new RequestFailed("The image " + path + " was not attached: " + e.getMessage(), null));
      }
    }
  }
}
