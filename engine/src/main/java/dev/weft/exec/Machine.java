package dev.weft.exec;

import dev.weft.kernel.Workspace;
import dev.weft.program.UserFunction;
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
    private final @Nullable Position position;

    private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();

    Machine(Run run) {
        this.run = run;
        this.workspace = new Workspace(run.settings.threadBudget);
        this.position = run.settings.recording == null ? null : run.settings.recording.sampler.newPosition();
    }

    /** The step, with its time counted for its line if the run is recorded. */
    Step located(Span place, Step step) {
        return position == null ? step : position.marking(place, step);
    }

    Node locatedNode(Span place, Node node) {
        return position == null ? node : position.markingNode(place, node);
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

    Callee callee(UserFunction function) {
        return copyOf(function, Callee.class, () -> new Callee(this, function));
    }
}
