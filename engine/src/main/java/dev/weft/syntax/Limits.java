package dev.weft.syntax;

import dev.weft.runtime.ScriptError;

/** Bounds on a script, far above real use. They keep the passes that recurse on it within a script thread's stack. */
public final class Limits {
    /** Of a script with all that it imports. */
    static final int MEGABYTES = 4;

    public static final int SIZE = MEGABYTES << 20;

    /** Also of bodies without braces. Each level of a nest keeps a list of the variables within it. */
    static final int BRACKET_DEPTH = 1_000;

    /** Each {@code else if} is a level. */
    static final int STATEMENT_DEPTH = 10_000;

    /** In one chain together with the chains around it, which bounds the depth of an expression. */
    static final int OPERATORS = 20_000;

    /** A function counts once for each {@code source} statement that brings it in. */
    public static final int IMPORTED_FUNCTIONS = 100_000;

    private Limits() {}

    public static ScriptError tooLarge(String name) {
        return new ScriptError(
                name + " takes the script past the limit of " + MEGABYTES + " MB, imports included",
                "check that it is a script; keep data in files of its own and load them with read");
    }
}
