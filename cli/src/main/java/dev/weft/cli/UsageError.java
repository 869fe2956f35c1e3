package dev.weft.cli;

import dev.weft.runtime.ScriptError;

/** A command line that makes no sense. */
final class UsageError extends ScriptError {
    private static final long serialVersionUID = 1;

    UsageError(String problem) {
        super(problem, "see 'weft --help'");
    }
}
