package dev.weft;

import java.util.List;

/** A function that a script may call. Within a {@code parfor}, several threads call it at once and in any order. */
@FunctionalInterface
public interface JavaFunction {
    /**
     * Its thread is interrupted if the job is cancelled. What it throws fails the script, as the cause of a
     * {@link ScriptException}.
     *
     * @param arguments by position; they may be kept
     */
    DmlValue call(List<DmlValue> arguments) throws Exception;
}
