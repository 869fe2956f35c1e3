package dev.weft.loop;

import dev.weft.data.Value;
import org.jspecify.annotations.Nullable;

/**
 * A value that a loop reads. It does not change until the loop has ended.
 *
 * @param name for messages and counters
 * @param slicing null if every worker needs it whole; else the value is a matrix, which may still be sent whole
 */
public record Input(String name, Value value, @Nullable Slicing slicing) {}
