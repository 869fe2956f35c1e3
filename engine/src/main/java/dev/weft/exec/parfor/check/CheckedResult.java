package dev.weft.exec.parfor.check;

import dev.weft.analysis.dependency.LoopAnalysis;
import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.exec.shared.CallerVariable;
import dev.weft.exec.shared.CellView;
import dev.weft.exec.shared.WorkerProgress;
import dev.weft.exec.step.SharedVariable;
import dev.weft.exec.step.Slices;
import dev.weft.loop.result.Failure;
import dev.weft.loop.task.LoopValues;
import dev.weft.program.Statement;
import dev.weft.runtime.Span;
import org.jspecify.annotations.Nullable;

/**
 * A dense result of a loop whose iterations run in order. Each access is checked as it is made, so none needs a log, and
 * writes go in place: an iteration is refused before it could see another's.
 */
public final class CheckedResult extends SharedVariable implements CellView {
    /** Ends the iteration that has met a conflict. It is no error of the script's, so it gathers no notes on its way. */
    public static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1;

        public final transient Failure failure;

        Refused(Failure failure) {
            super(null, null, false, false);
            this.failure = failure;
        }
    }

    /** A job copies a slice and keeps it in objects of its own, which costs as much as so many more accesses. */
    private static final int SLICE_ACCESSES = 3;

    public final CallerVariable original;
    final ConflictCheck check;
    private final DenseMatrix matrix;
    private final WorkerProgress progress;

    /** How many accesses to single cells would cost a job as much as those that it has had. */
    public long accesses;

    /** @param matrix the variable's value, which it owns */
    public CheckedResult(
            CallerVariable original,
            DenseMatrix matrix,
            Statement.Parfor loop,
            LoopAnalysis analysis,
            LoopValues range,
            WorkerProgress progress) {
        this.original = original;
        this.check = new ConflictCheck(original, ConflictCheck.Rule.SHARED_CELL, loop, analysis, range);
        this.matrix = matrix;
        this.progress = progress;
    }

    @Override
    public Value peek() {
        return matrix;
    }

    @Override
    public Value shape(Span site) {
        return matrix;
    }

    @Override
    public boolean hasFixedShape() {
        return true;
    }

    @Override
    public Value read(Span site) {
        return read(Slices.whole(matrix), site);
    }

    @Override
    public Value read(Region region, Span site) {
        accesses += SLICE_ACCESSES;
        pass(check.accept(region, progress.iteration, false, site));
        return matrix.slice(region).copy();
    }

    @Override
    public boolean write(Region region, Value value, Span site) {
        accesses += SLICE_ACCESSES;
        pass(check.accept(region, progress.iteration, true, site));
        Slices.write(matrix, region, value);
        return true;
    }

    @Override
    public double readCell(int row, int col, Span site) {
        pass(check.acceptCell((long) row * matrix.cols() + col, progress.iteration, false, site));
        return matrix.get(row, col);
    }

    @Override
    public void writeCell(int row, int col, double value, Span site) {
        pass(check.acceptCell((long) row * matrix.cols() + col, progress.iteration, true, site));
        matrix.set(row, col, value);
    }

    private void pass(@Nullable Failure conflict) {
        accesses++;
        if (conflict != null) {
            throw new Refused(conflict);
        }
    }
}
