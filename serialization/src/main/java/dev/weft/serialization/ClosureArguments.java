package dev.weft.serialization;

import dev.weft.loop.remote.LoopArguments;
import dev.weft.serialization.host.StaticField;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * @param graph the closure's, as a message; null if that is large, and so the last input
 * @param forms what each input stands for
 * @param settings the caller's values of static fields that the body reads, and that a worker must have too
 */
record ClosureArguments(byte @Nullable [] graph, List<Form> forms, Map<StaticField, String> settings)
        implements LoopArguments {
    enum Form {
        /** Itself. */
        VALUE,
        /** A {@code double[]}, as a column. */
        NUMBERS,
        /** The message of a {@code HostGraph}, as a string of one character for each byte. */
        GRAPH,
        /** As {@link #GRAPH}, but the loop's items, which an iteration that gives a value may use as scratch space. */
        ITEMS
    }
}
