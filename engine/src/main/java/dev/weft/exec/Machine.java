package dev.weft.exec;

import dev.weft.kernel.Workspace;
import dev.weft.runtime.Span;
import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One worker's own copy of the program's executable blocks, made as they are needed, and its scratch buffers. */
final class Machine {
    final Run run;
    final Workspace workspace;

    /** The time of the operations within the one being timed, which is not its own. */
    long nestedNanos;

    /** Null unless the run is recorded. */
    final @Nullable Position position;

    private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();

    Machine(Run run) {
        this.run = run;
        this.workspace = new Workspace(run.settings.threadBudget);
        Recording recording = run.settings.recording;
        this.position = recording == null ? null : recording.sampler.newPosition();
    }

    /** Says for which line the time from now on counts, or for none. Returns the one before. */
    @Nullable
    Span moveTo(@Nullable Span place) {
        return position == null ? null : position.moveTo(place);
    }

    /** This machine's executable copy of an immutable piece of the program. */
    <T> T copyOf(Object original, Class<T> kind, Supplier<T> maker) {
        Object copy = copies.get(original);
        if (copy == null) {
            copy = maker.get();
            copies.put(original, copy);
        }
        return kind.cast(copy);
    }
}
