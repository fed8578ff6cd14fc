/**
 * Benchmark runs: the preflight, experience of earlier runs, traces, and what harnesses ask for.
 */
@NullMarked
package dev.assay.bench;

import org.jspecify.annotations.NullMarked;
