package dev.weft.io.file;

import dev.weft.kernel.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** Makes the pieces of a file on all free threads, and sends them in order while the next ones are made. */
public final class Pipeline<T> {

    public interface Sender<T> {
        void send(T piece) throws IOException;
    }

    private final Sender<T> sender;
    private final Workspace workspace;
    private final List<Supplier<T>> waiting = new ArrayList<>();
    private List<T> made = List.of();

    public Pipeline(Sender<T> sender, Workspace workspace) {
        this.sender = sender;
        this.workspace = workspace;
    }

    public void add(Supplier<T> piece) throws IOException {
        waiting.add(piece);
        if (waiting.size() == InParallel.PIECES_PER_THREAD * workspace.budget().size()) {
            advance();
        }
    }

    public void finish() throws IOException {
        advance();
        advance();
    }

    private void advance() throws IOException {
        List<T> next = new ArrayList<>(Collections.nCopies(waiting.size(), null));
        int sending = made.isEmpty() ? 0 : 1;
        InParallel.forEach(workspace, sending + waiting.size(), task -> {
            if (task < sending) {
                for (T piece : made) {
                    workspace.poll();
                    sender.send(piece);
                }
            } else {
                next.set(task - sending, waiting.get(task - sending).get());
            }
        });
        made = next;
        waiting.clear();
    }
}
