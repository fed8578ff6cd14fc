package dev.assay.bench;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.Origin;
import dev.assay.ledger.Records;
import dev.assay.ledger.Usage;
import dev.assay.projection.Spending;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tokens and cost of a run. A sum that is not known in full is absent. */
public record Totals(
    int replies,
    @Nullable Long totalTokens,
    @Nullable Long inputTokens,
    @Nullable Long outputTokens,
    @Nullable Long cachedTokens,
    @Nullable BigDecimal costUsd) {
  /** With summaries, lost replies and workers. */
  public static Totals of(Records run) {
    return of(usages(run).toList());
  }

  private static Stream<Optional<Usage>> usages(Records run) {
    return run.all()
        .flatMap(entry ->
            entry.event() instanceof WorkerEnded worker
                ? run.worker(worker.run())
                    .map(Totals::usages)
                    .orElseGet(() -> Stream.of(Optional.empty()))
                : Spending.billed(entry.event()).stream()
                    .map(bill -> Optional.ofNullable(bill.usage())));
  }

  /** The steps of the conversation alone, since only those say whose they are. */
  static Map<String, Totals> byModel(Records run) {
    return run.every(ModelReplied.class).stream()
        .collect(
            groupingBy(
                reply ->
                    Optional.ofNullable(reply.origin())
                        .map(Origin::model)
                        .orElse(run.start().model()),
                TreeMap::new,
                Collectors.mapping(
                    reply -> Optional.ofNullable(reply.usage()),
                    Collectors.collectingAndThen(Collectors.toList(), Totals::of))));
  }

  static Totals of(List<Optional<Usage>> usages) {
    Long nanodollars = sum(usages, Usage::nanodollars);
    return new Totals(
        usages.size(),
        sum(usages, usage -> usage.input() + usage.output()),
        sum(usages, Usage::input),
        sum(usages, Usage::output),
        sum(usages, usage -> requireNonNullElse(usage.cached(), 0L)),
        nanodollars == null ? null : BigDecimal.valueOf(nanodollars, 9));
  }

  private static @Nullable Long sum(
      List<Optional<Usage>> usages, Function<Usage, @Nullable Long> part) {
    List<Long> known = usages.stream().flatMap(usage -> usage.map(part).stream()).toList();
    return known.size() < usages.size() ? null : known.stream().mapToLong(Long::longValue).sum();
  }
}
