package dev.assay.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.verify.BundleFiles;
import dev.assay.verify.Chain;
import dev.assay.verify.DamageException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Read-only access to a ledger, live or past. Safe for any thread. */
public final class Records {
  private static final int KEPT_BYTES = 1 << 20;

  /**
   * Whatever its size, an entry counts for no more than this, so that a few large ones are kept
   * too.
   */
  private static final int HEAVIEST = KEPT_BYTES / 32;

  private record Kept(Entry entry, int bytes) {}

  private final Chain chain;
  private final Map<String, Records> workers = new ConcurrentHashMap<>();
  private final Cache<Integer, Kept> recent =
      Caffeine.newBuilder()
          .maximumWeight(KEPT_BYTES)
          .<Integer, Kept>weigher((_, kept) -> Math.min(kept.bytes(), HEAVIEST))
          .executor(Runnable::run)
          .build();

  public Records(Chain chain) {
    this.chain = chain;
  }

  /** Every entry so far, in order, read from disk as the stream is consumed. */
  public Stream<Entry> all() {
    return IntStream.rangeClosed(1, chain.size())
        .mapToObj(seq ->
            Optional.ofNullable(recent.policy().getIfPresentQuietly(seq))
                .map(Kept::entry)
                .orElseGet(() -> read(seq)));
  }

  /** One entry. Recent ones are kept, since a view that is open asks again for every frame. */
  public Entry get(int seq) {
    return recent.get(seq, _ -> new Kept(read(seq), HEAVIEST)).entry();
  }

  /**
   * Spares reading back what was just written, which at first costs as much as all the rest of a
   * start.
   */
  void remember(Entry entry, int bytes) {
    recent.put(entry.seq(), new Kept(entry, bytes));
  }

  /** The latest event of a type. */
  public <E extends Event> Optional<E> last(Class<E> type) {
    return chain.find(Codec.kindOf(type), chain.size() + 1).reversed().stream()
        .findFirst()
        .map(seq -> type.cast(get(seq).event()));
  }

  /** The events of a type, in order. */
  public <E extends Event> List<E> every(Class<E> type) {
    return entries(type).stream().map(entry -> type.cast(entry.event())).toList();
  }

  public List<Entry> entries(Class<? extends Event> type) {
    return chain.find(Codec.kindOf(type), chain.size() + 1).stream().map(this::get).toList();
  }

  /** The records of one of the run's workers; nothing if it has none that can be read. */
  public Optional<Records> worker(String run) {
    return Optional.ofNullable(
        workers.computeIfAbsent(
            run,
            _ -> {
              try {
                return new Records(Chain.readWholeRecords(BundleFiles.worker(chain.folder(), run)));
              } catch (IOException | DamageException _) {
                return null;
              }
            }));
  }

  /** Has {@link #worker} give those of one that is still writing. */
  public void adopt(String run, Records own) {
    workers.put(run, own);
  }

  /** The first record. A ledger that begins with anything else is damaged. */
  public RunStarted start() {
    if (size() > 0 && get(1).event() instanceof RunStarted start) {
      return start;
    }
    throw new DamageException("the ledger does not start a run");
  }

  public int size() {
    return chain.size();
  }

  /** The record's line in the ledger file. */
  public String line(int seq) {
    return new String(chain.line(seq), UTF_8);
  }

  private Entry read(int seq) {
    return Codec.decode(chain.get(seq));
  }
}
