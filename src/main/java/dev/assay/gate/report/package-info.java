/** Reads the runners' own reports of tests and coverage. Printed summaries are never believed. */
@NullMarked
package dev.assay.gate.report;

import org.jspecify.annotations.NullMarked;
