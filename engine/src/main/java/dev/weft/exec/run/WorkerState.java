package dev.weft.exec.run;

import dev.weft.exec.profile.Position;
import dev.weft.exec.profile.Recording;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One worker's own copy of the program's executable blocks, made as they are needed, and its scratch buffers. */
public final class WorkerState {
    public final Run run;
    public final Workspace workspace;

    /** The time of the operations within the one being timed, which is not its own. */
    public long nestedNanos;

    /** How many lines it has printed. */
    public long prints;

    /** Null unless the run is recorded. */
    public final @Nullable Position position;

    private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();
    private final Deque<Workspace> spareWorkspaces = new ArrayDeque<>(1);

    WorkerState(Run run) {
        this.run = run;
        this.workspace = new Workspace(run.settings.threadBudget);
        Recording recording = run.settings.recording;
        this.position = recording == null ? null : recording.sampler.newPosition();
    }

    /** Says for which line the time from now on counts, or for none. Returns the one before. */
    public @Nullable Span moveTo(@Nullable Span place) {
        return position == null ? null : position.moveTo(place);
    }

    /** For a merger of a loop that this worker enters. Its own lock spares the workers of an enclosing loop the run's. */
    public synchronized Workspace borrowWorkspace() {
        Workspace spare = spareWorkspaces.pollFirst();
        return spare != null ? spare : new Workspace(workspace.budget());
    }

    public synchronized void giveBack(Workspace borrowed) {
        spareWorkspaces.addFirst(borrowed);
    }

    synchronized void shrink() {
        workspace.shrink();
        for (Workspace spare : spareWorkspaces) {
            spare.shrink();
        }
    }

    /** This worker's executable copy of an immutable piece of the program. */
    public <T> T copyOf(Object original, Class<T> kind, Supplier<T> maker) {
        Object copy = copies.get(original);
        if (copy == null) {
            copy = maker.get();
            copies.put(original, copy);
        }
        return kind.cast(copy);
    }
}
