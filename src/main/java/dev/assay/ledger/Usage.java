package dev.assay.ledger;

import org.jspecify.annotations.Nullable;

/**
 * Tokens, as the provider counted them. What is not known is absent.
 *
 * @param input all that was sent, with what was {@code cached} and {@code cacheWritten}
 */
public record Usage(
    long input,
    long output,
    @Nullable Long cached,
    @Nullable Long cacheWritten,
    @Nullable Long nanodollars) {}
