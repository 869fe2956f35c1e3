package dev.weft.exec.parfor.inline;

import dev.weft.analysis.dependency.Role;
import dev.weft.builtin.Effect;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.exec.parfor.check.CheckedResult;
import dev.weft.exec.parfor.job.ParforJob;
import dev.weft.exec.parfor.job.ParforShape;
import dev.weft.exec.parfor.merge.ReductionMerge;
import dev.weft.exec.shared.Accumulator;
import dev.weft.exec.shared.CallerVariable;
import dev.weft.exec.shared.WorkerProgress;
import dev.weft.exec.step.Context;
import dev.weft.exec.step.Cursor;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.tier.LoopBody;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.loop.profile.LoopWatcher;
import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.ReductionTree;
import dev.weft.loop.task.LoopValues;
import dev.weft.loop.task.Pace;
import dev.weft.loop.task.Schedule;
import dev.weft.runtime.RandomStream;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Threshold;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The cursor of one inlined entry. It stops early once its iterations have proved slow enough to repay a job. */
public final class InlinedEntry extends Cursor {
    /** How much work repays passing one access, or one print, to another thread. */
    private static final long ACCESS_NANOS = 150;

    private static final long PRINT_NANOS = 2000;

    /** After so many iterations it is plain whether they print or touch a checked cell often. */
    private static final long SAMPLE_ITERATIONS = 1024;

    /** If they pass on less than this each, a job is quicker even for the shortest iterations. */
    private static final long LEAST_PASSED_NANOS = 20;

    /** A shorter entry is not worth a watcher's time. */
    private static final long UNWATCHED_NANOS = 10_000_000;

    private record Reduction(CallerVariable original, Accumulator accumulator) {}

    public final Set<String> undecided;
    private final ParforShape shape;
    private final SymbolTable table;
    private final Context context;
    private final long count;
    private final LoopValues range;
    private final long streamKey;
    private final boolean draws;
    private final long patienceNanos;
    private final long printsBefore;
    private final WorkerProgress progress = new WorkerProgress();
    private final Pace pace = new Pace();
    private final List<CheckedResult> results = new ArrayList<>(0);
    private final List<Reduction> reductions = new ArrayList<>(0);
    private final List<SymbolTable.Covered> covered = new ArrayList<>(0);
    private long leafSize = 1;
    private long started;
    private long next;
    private long checkpoint = 1;
    private long nextQuestion = 1;
    private @Nullable Failure failure;

    /** Hears of the entry only once that has lasted a while. */
    private @Nullable LoopWatcher watcher;

    private long announced;

    InlinedEntry(
            ParforShape shape,
            SymbolTable table,
            LoopValues range,
            Set<String> undecided,
            long streamKey,
            long patienceNanos) {
        super(range);
        this.shape = shape;
        this.table = table;
        this.context = table.context;
        this.range = range;
        this.count = range.count();
        this.undecided = undecided;
        this.streamKey = streamKey;
        this.draws = shape.effects.contains(Effect.DRAWS);
        this.patienceNanos = patienceNanos;
        this.printsBefore = context.worker.prints;
    }

    /** @param slots those of the crossing variables */
    void run(LoopBody body, int[] slots) {
        for (int i = 0; i < slots.length; i++) {
            cover(shape.crossings.get(i), slots[i]);
        }
        boolean inParfor = context.inParfor;
        RandomStream stream = context.stream;
        LoopWatcher serialWatcher = context.serialWatcher;
        watcher = inParfor ? null : context.run.watcher();
        context.inParfor = true;
        context.serialWatcher = null;
        context.callDepth += Context.CALLS_PER_PARFOR;
        started = System.nanoTime();
        pace.start(started);
        try {
            body.run(table, this);
        } catch (CheckedResult.Refused refused) {
            failure = refused.failure;
        } catch (ScriptError e) {
            failure = Failure.error(progress.iteration, e);
        } finally {
            context.inParfor = inParfor;
            context.stream = stream;
            context.serialWatcher = serialWatcher;
            context.callDepth -= Context.CALLS_PER_PARFOR;
            for (int i = 0; i < covered.size(); i++) {
                table.uncover(covered.get(i));
            }
            if (watcher != null && announced > 0) {
                watcher.ended();
            }
        }
    }

    private void cover(ParforShape.Crossing variable, int slot) {
        if (variable.role() == Role.REDUCTION) {
            CallerVariable original = new CallerVariable(variable.name(), 0, table, slot);
            boolean measured = shape.options.check() && shape.analysis.isMeasured(variable.name());
            leafSize = ReductionTree.leafSize(count, 1);
            Accumulator accumulator = new Accumulator(
                    original,
                    op(original),
                    progress,
                    leafSize,
                    Accumulator.Rules.of(original, measured),
                    table.workspace);
            reductions.add(new Reduction(original, accumulator));
            covered.add(table.cover(slot, accumulator));
        } else if (shape.options.check() && undecided.contains(variable.name())) {
            DenseMatrix matrix = (DenseMatrix) table.own(slot, variable.assignment());
            CallerVariable original = new CallerVariable(variable.name(), 0, table, slot);
            CheckedResult result = new CheckedResult(original, matrix, shape.loop, shape.analysis, range, progress);
            results.add(result);
            covered.add(table.cover(slot, result));
        }
    }

    private BinaryOp op(CallerVariable reduced) {
        return shape.analysis.reductionOp(reduced.name);
    }

    @Override
    public boolean advance() {
        if (next == checkpoint && !passCheckpoint()) {
            return false;
        }
        progress.iteration = next;
        if (draws) {
            context.stream = RandomStream.ofIteration(streamKey, next);
        }
        moveTo(next++);
        return true;
    }

    @Override
    public @Nullable RandomStream stream(int ahead) {
        return draws ? RandomStream.ofIteration(streamKey, next - 1 + ahead) : null;
    }

    /** Iterations that would gain by lockstep are for a job. */
    @Override
    public long upcoming() {
        return 0;
    }

    @Override
    public long following() {
        return draws || !countsUp() ? 0 : (reductions.isEmpty() ? count : checkpoint) - next;
    }

    @Override
    public void skip(int done) {
        next += done;
        checkpoint = Math.max(checkpoint, next);
    }

    /** Does what is too slow for every iteration. Returns whether to go on. */
    private boolean passCheckpoint() {
        for (int i = 0; i < reductions.size(); i++) {
            reductions.get(i).accumulator.endLeaf(next, count);
        }
        if (next == count) {
            return false;
        }
        if (next >= nextQuestion && next % leafSize == 0) {
            nextQuestion = next + pace.next(count - next);
            if (repaysJob(pace.checkedAt() - started)) {
                return false;
            }
        }
        checkpoint = Math.min(count, reductions.isEmpty() ? nextQuestion : (next / leafSize + 1) * leafSize);
        return true;
    }

    private boolean repaysJob(long elapsedNanos) {
        if (Threshold.INLINED_ITERATIONS.isReachedBy(next)) {
            return true;
        }
        if (elapsedNanos < Schedule.HAND_OFF_NANOS) {
            return false;
        }
        if (elapsedNanos > UNWATCHED_NANOS) {
            announce();
        }
        long accesses = shape.options.check() || undecided.isEmpty() ? 0 : next;
        for (CheckedResult result : results) {
            accesses += result.accesses;
        }
        long passedNanos = accesses * ACCESS_NANOS + (context.worker.prints - printsBefore) * PRINT_NANOS;
        return elapsedNanos > patienceNanos + passedNanos
                || (next >= SAMPLE_ITERATIONS && passedNanos / next < LEAST_PASSED_NANOS);
    }

    private void announce() {
        if (watcher == null) {
            return;
        }
        if (announced == 0) {
            watcher.began(shape.loop.span());
            watcher.entered(count);
            watcher.staffed(1);
        }
        watcher.advanced(next - announced);
        announced = next;
    }

    public @Nullable Failure failure() {
        return failure;
    }

    /** How many iterations it has run. */
    public long done() {
        return next;
    }

    /** Whether it leaves no iteration to a job. */
    public boolean isOver() {
        return failure != null || next == count;
    }

    public boolean isTracked() {
        return !results.isEmpty();
    }

    /** Called if it has run all iterations. Leaves the variables as the loop does. */
    public void finish() {
        for (int i = 0; i < reductions.size(); i++) {
            CallerVariable original = reductions.get(i).original;
            ReductionMerge merge = new ReductionMerge(original, op(original), shape.loop.span(), table.workspace);
            for (Part part : drain(reductions.get(i))) {
                merge.accept(part);
            }
            merge.finish();
        }
    }

    /** Has a job for the same entry go on from here. */
    public void handOver(ParforJob job) {
        job.beginAt(next);
        for (CheckedResult result : results) {
            job.sharing.takeOver(result);
        }
        for (Reduction reduction : reductions) {
            job.sharing.takeOver(reduction.original, drain(reduction));
        }
    }

    private static List<Part> drain(Reduction reduction) {
        List<Part> parts = new ArrayList<>(1);
        reduction.accumulator.drain(parts);
        return parts;
    }
}
