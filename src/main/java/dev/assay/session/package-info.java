/**
 * Owns a run's threads and ends it. Front ends reach a run only through a {@link
 * dev.assay.session.Feed}: they read its records and send it requests.
 */
@NullMarked
package dev.assay.session;

import org.jspecify.annotations.NullMarked;
