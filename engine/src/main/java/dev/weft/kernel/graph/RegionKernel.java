package dev.weft.kernel.graph;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.kernel.Workspace;
import org.jspecify.annotations.Nullable;

/** A compiled region. It belongs to one worker, but those of the strips also serve that worker's helper threads. */
public interface RegionKernel {
    /** The value of the one output, or a list of those of several. None shares storage with an input or another. */
    Value run(Value[] inputs, Workspace workspace);

    /** As {@link #run}, but the result may take the place of {@code spent}, an input that nothing else can see. */
    default Value runReusing(Value[] inputs, @Nullable DenseMatrix spent, Workspace workspace) {
        return run(inputs, workspace);
    }

    /**
     * Stores the one output in {@code target}, which may be exactly the cells of an input.
     *
     * @return false, with nothing written, if it cannot
     */
    default boolean runInto(Value[] inputs, DenseMatrix target, Workspace workspace) {
        return false;
    }

    /** The position of the matrix that several iterations gain from reading together, or -1. */
    default int sharedInput(Value[] inputs) {
        return -1;
    }

    /**
     * What {@link #run} gives for each of several iterations.
     *
     * @param inputs for each iteration; all have the same {@link #sharedInput}, and the same cells there
     */
    default Value[] runTogether(Value[][] inputs, Workspace workspace) {
        Value[] results = new Value[inputs.length];
        for (int member = 0; member != results.length; member++) {
            results[member] = run(inputs[member], workspace);
        }
        return results;
    }
}
