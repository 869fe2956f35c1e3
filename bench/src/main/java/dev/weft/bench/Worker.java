package dev.weft.bench;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.threads.ThreadBudget;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A workspace as a script's loop has it: each result goes back for the next call to reuse. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up method first.
public class Worker {
    @Param("1")
    public int threads;

    Workspace workspace;

    @Setup
    public void start() {
        workspace = new Workspace(new ThreadBudget(threads));
    }

    @TearDown
    public void stop() {
        workspace.budget().close();
    }

    Value recycled(Value result) {
        if (result instanceof DenseMatrix dense) {
            workspace.recycle(dense);
        }
        return result;
    }
}
