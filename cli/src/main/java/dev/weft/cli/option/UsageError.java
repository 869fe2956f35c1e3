package dev.weft.cli.option;

import dev.weft.runtime.ScriptError;

/** A command line that makes no sense. */
public final class UsageError extends ScriptError {
    private static final long serialVersionUID = 1;

    UsageError(String problem, String command) {
        super(problem, "see '" + command + " --help'");
    }
}
