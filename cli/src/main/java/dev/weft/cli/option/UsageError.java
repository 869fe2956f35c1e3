package dev.weft.cli.option;

import dev.weft.runtime.ScriptError;
import picocli.CommandLine;

/** A command line that makes no sense. */
public final class UsageError extends ScriptError {
    private static final long serialVersionUID = 1;

    UsageError(String problem) {
        this(problem, "weft");
    }

    public UsageError(String problem, String command) {
        super(problem, "see '" + command + " --help'");
    }

    static String problemOf(CommandLine.ParameterException e) {
        String message = String.valueOf(e.getMessage());
        return Character.toLowerCase(message.charAt(0)) + message.substring(1);
    }
}
