package dev.weft.io.option;

import com.fasterxml.jackson.core.JsonProcessingException;

/** Words Jackson's faults for users. */
public final class JsonFaults {
    private JsonFaults() {}

    /** Without the remarks on the parser's settings and source. */
    public static String cause(JsonProcessingException fault) {
        return String.valueOf(fault.getOriginalMessage()).split(" \\((start marker|for) |\n", 2)[0];
    }
}
