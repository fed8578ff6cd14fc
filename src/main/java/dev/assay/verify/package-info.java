/**
 * Checks a bundle: its files, signature, hash chain, claims and verdict.
 *
 * <p>Bundles carry this package as {@code verify.jar}, so it is Java 17, uses the JDK alone and is
 * kept small enough to audit. The product reaches its own verdicts by calling the same rules. Start
 * reading at {@link dev.assay.verify.Verifier}.
 */
package dev.assay.verify;
