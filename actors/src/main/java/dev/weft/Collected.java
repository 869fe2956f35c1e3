package dev.weft;

import java.util.List;

/**
 * The result of a loop that went on past its failures.
 *
 * @param value what the good iterations give. A failed one is left out of a sum, a reduction or a count, and has null in a
 *     list and NaN in an array
 * @param failures in iteration order
 * @param <R> the loop's usual result
 */
public record Collected<R>(R value, List<IterationException> failures) {}
