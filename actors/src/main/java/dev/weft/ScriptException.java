package dev.weft;

import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A script is wrong, or failed as it ran. The message shows the place in the source, the problem and a remedy. If a
 * {@link JavaFunction} threw, that is the cause.
 */
public final class ScriptException extends WeftException {
    private static final long serialVersionUID = 1;

    private final String problem;
    private final int line;
    private final @Nullable Long iteration;

    ScriptException(ScriptError error) {
        super(error.render().stripTrailing(), error.getCause());
        Span span = error.span();
        this.problem = String.valueOf(error.getMessage());
        this.line = span == null ? 0 : span.line();
        this.iteration = error.iteration();
    }

    /** What went wrong, in one line and without the source. */
    public String problem() {
        return problem;
    }

    /** The line at fault, counted from 1, if one is. */
    public OptionalInt line() {
        return line == 0 ? OptionalInt.empty() : OptionalInt.of(line);
    }

    /** If it failed within a {@code parfor}: the value of the outermost such loop's variable. */
    public OptionalLong iteration() {
        return iteration == null ? OptionalLong.empty() : OptionalLong.of(iteration);
    }
}
