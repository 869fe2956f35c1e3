package dev.weft.loop;

import dev.weft.loop.remote.DriverFiles;
import dev.weft.loop.remote.Input;
import dev.weft.loop.result.Ledger;
import dev.weft.runtime.Source;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the finished tasks of one run's outermost loops, so that a later run need not do them again. */
public interface Checkpoint {
    /**
     * All that decides a loop's reports.
     *
     * @param name tells it from the run's other loops, and is shown to users
     * @param content is hashed: values, and what else a {@code WireTypes} declares. It must list things in the same
     *     order in every JVM, which the JDK's {@code Set.of} and {@code Map.of} do not
     * @param inputs are hashed too
     * @param sources as {@link LoopCode#sources}; their text is not hashed
     * @param files where the files that its parts speak of are
     */
    record Key(String name, List<Object> content, List<Input> inputs, List<Source> sources, DriverFiles files) {
        /** For a loop that has no script. */
        public Key(String name, List<Object> content) {
            this(name, content, List.of(), List.of(), DriverFiles.NONE);
        }
    }

    /** A part that tells of files. It holds only as long as those that were read do not change. */
    interface UsesFiles {
        List<String> filesRead();

        /** The content of each, in chunks. */
        Map<String, List<byte[]>> filesWritten();
    }

    /** The seed that the run is to use: the given one, else that of the last run, else a fresh one. */
    long seed(@Nullable Long given);

    /**
     * Called each time a loop is entered, in the program's order. The job must then give the result as its
     * {@link LoopJob#ledger}, change nothing in place, and repeat in a task's last report what it reported earlier.
     */
    Ledger enter(Key key, LoopJob job);
}
