package dev.assay.session;

import java.util.List;

/**
 * A question of the harness's own, outside any run.
 *
 * @param options may be chosen by number; anything else may be typed too
 * @param secret whether the answer must not be shown
 */
public record Prompt(String question, List<String> options, boolean secret) {}
