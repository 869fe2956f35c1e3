package dev.weft.serialization;

import dev.weft.loop.Parcel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param graph the closure's, as a message; null if that is large, and so the last input
 * @param forms what each input stands for
 */
record ClosureParcel(byte @Nullable [] graph, List<Form> forms) implements Parcel {
    enum Form {
        /** Itself. */
        VALUE,
        /** A {@code double[]}, as a column. */
        NUMBERS,
        /** The message of a {@link HostGraph}, as a string of one character for each byte. */
        GRAPH,
        /** As {@link #GRAPH}, but the loop's items, each of which its iteration may change. */
        ITEMS
    }
}
