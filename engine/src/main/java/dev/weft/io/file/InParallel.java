package dev.weft.io.file;

import static java.util.Objects.requireNonNull;

import dev.weft.kernel.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Works on the pieces of a file with all free threads, yet yields and fails as one thread would. */
public final class InParallel {
    static final int PIECES_PER_THREAD = 8;

    public interface Step<T> {
        T run(int piece) throws IOException;
    }

    public interface Action {
        void run(int piece) throws IOException;
    }

    private InParallel() {}

    public static void forEach(Workspace workspace, int pieces, Action action) throws IOException {
        try {
            workspace.forEachChunk(pieces, (piece, unused) -> {
                try {
                    action.run(piece);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    /** Hands the results on in order, a few for each thread at a time, so that they need not all be held. */
    public static <T> void inBatches(Workspace workspace, int pieces, Step<T> step, Consumer<T> receiver)
            throws IOException {
        int batch = PIECES_PER_THREAD * workspace.budget().size();
        for (int done = 0; done < pieces; done += batch) {
            int first = done;
            for (T result : map(workspace, Math.min(batch, pieces - done), i -> step.run(first + i))) {
                workspace.poll();
                receiver.accept(result);
            }
        }
    }

    /** The results in order, or the failure of the first piece that has one. */
    public static <T> List<T> map(Workspace workspace, int pieces, Step<T> step) throws IOException {
        List<T> results = new ArrayList<>(Collections.nCopies(pieces, null));
        forEach(workspace, pieces, piece -> results.set(piece, step.run(piece)));
        return results;
    }
}
