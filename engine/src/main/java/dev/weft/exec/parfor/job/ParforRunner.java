package dev.weft.exec.parfor.job;

import dev.weft.builtin.Effect;
import dev.weft.data.Value;
import dev.weft.exec.parfor.check.OrderedEffects;
import dev.weft.exec.run.WorkerState;
import dev.weft.exec.shared.AccessLog;
import dev.weft.exec.shared.Accumulator;
import dev.weft.exec.shared.Carried;
import dev.weft.exec.shared.WorkerProgress;
import dev.weft.exec.shared.WorkerView;
import dev.weft.exec.step.Context;
import dev.weft.exec.step.Cursor;
import dev.weft.exec.step.SymbolTable;
import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.Report;
import dev.weft.loop.result.TaskRunner;
import dev.weft.loop.task.Pace;
import dev.weft.loop.task.Task;
import dev.weft.runtime.RandomStream;
import dev.weft.runtime.Span;
import dev.weft.runtime.Threshold;
import dev.weft.runtime.threads.Cancellation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One worker of a {@code parfor}: its own blocks and symbol table, and the cursor that takes them through tasks. */
public final class ParforRunner extends Cursor implements TaskRunner {
    /** Its report costs a round trip or a write to disk. */
    private static final long DISTANT_PAUSE_BYTES = 1 << 22;

    /** After this long in silence a checked iteration shows what it has touched: it may be spinning on a stale read. */
    private static final long SILENCE_NANOS = 20_000_000;

    private static final int POLLS_PER_CLOCK_READ = 16;

    private record Export(int slot, int output) {}

    public final int number;
    final ParforBody body;
    final SymbolTable table;
    final WorkerProgress progress = new WorkerProgress();
    public long iterationsRun;
    public long busyNanos;

    private final ParforJob job;
    private final ParforShape shape;
    private final Context caller;
    private final Context context;
    private final OrderedEffects effects;
    private final boolean draws;
    private final List<WorkerView> variables = new ArrayList<>(0);
    private final List<Accumulator> accumulators = new ArrayList<>(0);
    private final List<Carried> carried = new ArrayList<>(0);
    private final List<Export> exports = new ArrayList<>(0);
    private final Pace pace = new Pace();

    /** The pages that the running task has reported, if its last report is to be journalled and must repeat them. */
    private final List<Part> shown = new ArrayList<>(0);

    /** Set once a written file waits for the task's last report. */
    private boolean holdsFile;

    private boolean hasHooks;

    private Listener listener = report -> {};
    private long next;
    private long until;
    private long checkpoint;
    private long nextQuestion;
    private long fullBytes;
    private long pauseBytes;
    private long taskFrom;
    private int polls;
    private long silentSince;

    ParforRunner(ParforJob job, int number, Cancellation cancellation) {
        super(job.range);
        this.job = job;
        this.number = number;
        this.shape = job.shape;
        SymbolTable callerTable = job.caller;
        this.caller = callerTable.context;
        // The caller waits for the loop, so the first worker can use its state.
        WorkerState worker = number == 0 ? caller.worker : caller.run.borrowWorker();
        this.effects = new OrderedEffects(caller.output, progress, this::flush, job.purpose != ParforJob.Purpose.LOCAL);
        this.context = new Context(worker, effects, cancellation, caller.stream);
        context.inParfor = true;
        context.memoryBytes = job.bytesPerWorker;
        context.callDepth = caller.callDepth + Context.CALLS_PER_PARFOR;
        context.onPoll = job.sharing.isTracked() ? this::onPoll : caller.onPoll;
        this.body = worker.copyOf(shape, ParforBody.class, () -> new ParforBody(worker, callerTable.unit.loops, shape));
        this.table = new SymbolTable(body.unit, context);
        // An outermost parfor has to stay free to use other workers, and a checkpoint, at each entry.
        table.nest = number == 0 && caller.inParfor ? callerTable.nest : null;
        table.invariants.inherit(callerTable.invariants, shape.depth());
        this.draws = shape.effects.contains(Effect.DRAWS);
        this.hasHooks = draws || shape.effects.contains(Effect.WRITES_FILE);
    }

    void share(int slot, WorkerView variable) {
        table.share(slot, variable);
        variables.add(variable);
        if (variable instanceof Accumulator accumulator) {
            accumulators.add(accumulator);
        } else if (variable instanceof Carried one) {
            carried.add(one);
            hasHooks = true;
        }
    }

    /** Has a private variable reported, since it is read after the loop. */
    void export(int slot, int output) {
        exports.add(new Export(slot, output));
    }

    AccessLog log() {
        return effects.log();
    }

    @Override
    public Report run(Task task, Listener taskListener) {
        listener = taskListener;
        taskFrom = task.from();
        next = task.from();

        checkpoint = next;
        until = task.until();
        progress.iteration = next;
        progress.bytes = 0;
        holdsFile = false;
        shown.clear();
        List<Part> parts = new ArrayList<>();
        long started = System.nanoTime();
        nextQuestion = next + pace.start(started);
        fullBytes = listener.mayRerun() ? DISTANT_PAUSE_BYTES : Threshold.EARLY_REPORT.size();
        pauseBytes = fullBytes;
        Span outer = context.worker.moveTo(shape.loop.span());
        try {
            table.enter();
            body.iterations.run(table, this);
            parts.addAll(shown);
            effects.drain(parts);
            drainVariables(parts);
            iterationsRun += next - taskFrom;
            busyNanos += System.nanoTime() - started;
            return new Report(taskFrom, next, parts, null);
        } catch (RuntimeException | Error e) {
            table.releaseAll();
            effects.endIteration();
            effects.drain(parts);
            return new Report(taskFrom, progress.iteration, parts, Failure.error(progress.iteration, e));
        } finally {
            context.worker.moveTo(outer);
            table.leave();
        }
    }

    private void drainVariables(List<Part> parts) {
        for (WorkerView variable : variables) {
            variable.drain(parts);
        }
        for (Export export : exports) {
            Value last = table.take(export.slot);
            if (last != null) {
                parts.add(new WorkerView.Assigned(export.output, last));
            }
        }
    }

    @Override
    public boolean advance() {
        if (hasHooks && next > taskFrom) {
            endIteration();
        }
        if ((next == checkpoint || progress.bytes > pauseBytes) && !passCheckpoint()) {
            return false;
        }
        progress.iteration = next;
        moveTo(next);
        if (draws) {
            context.stream = RandomStream.ofIteration(job.streamKey, next);
        }
        next++;
        return true;
    }

    @Override
    public @Nullable RandomStream stream(int ahead) {
        return draws ? RandomStream.ofIteration(job.streamKey, next - 1 + ahead) : null;
    }

    @Override
    public long upcoming() {
        boolean pauses = progress.bytes > fullBytes || listener.wantsPause();
        return Math.min(until - next, pauses ? Math.floorMod(-next, job.grain()) : Long.MAX_VALUE);
    }

    @Override
    public long following() {
        return hasHooks || !countsUp() ? 0 : (accumulators.isEmpty() ? until : checkpoint) - next;
    }

    @Override
    public void skip(int count) {
        next += count;
        checkpoint = Math.max(checkpoint, next);
    }

    private void endIteration() {
        for (Carried variable : carried) {
            variable.endIteration(table);
        }
        if (!effects.endIteration()) {
            return;
        }
        if (job.purpose != ParforJob.Purpose.LOCAL && shape.effects.contains(Effect.READS_FILE)) {
            // A task that runs again must not read its own first run's files. So they wait for a pause, which is now
            // due.
            holdsFile = true;
            progress.bytes += fullBytes;
        } else {
            flush();
        }
    }

    /** Does what is too slow for every iteration. Returns whether to go on. */
    private boolean passCheckpoint() {
        if (next > taskFrom) {
            for (Accumulator accumulator : accumulators) {
                accumulator.endLeaf(next, job.iterations());
            }
            if (next == until || (begun == 0 && pauses())) {
                return false;
            }
        } else {
            context.cancellation.check();
        }
        long gap = Math.max(1, nextQuestion - next);
        for (Accumulator accumulator : accumulators) {
            gap = Math.min(gap, accumulator.leftInLeaf(next));
        }
        checkpoint = next + Math.min(gap, until - next);
        return true;
    }

    private boolean pauses() {
        long intoGrain = next % job.grain();
        if (progress.bytes > fullBytes && Threshold.EARLY_REPORT.isReachedBy(progress.bytes)) {
            if (intoGrain == 0 || !listener.mayRerun()) {
                return true;
            }
            pauseBytes = Long.MAX_VALUE;
            nextQuestion = next;
        }
        if (next < nextQuestion) {
            return false;
        }
        nextQuestion = next + (intoGrain == 0 ? pace.next(until - next) : job.grain() - intoGrain);
        return intoGrain == 0 && listener.wantsPause();
    }

    private void onPoll() {
        if (++polls % POLLS_PER_CLOCK_READ == 0) {
            long now = System.nanoTime();
            if (silentSince == 0 || now - silentSince > SILENCE_NANOS) {
                silentSince = now;
                flush();
            }
        }
        Runnable enclosing = caller.onPoll;
        if (enclosing != null) {
            enclosing.run();
        }
    }

    /** Reports the ordered effects from within an iteration. */
    private void flush() {
        List<Part> parts = new ArrayList<>(1);
        if (holdsFile) {
            effects.drainAccesses(parts);
        } else {
            effects.drain(parts);
        }
        if (!parts.isEmpty()) {
            if (job.purpose == ParforJob.Purpose.JOURNALLED) {
                shown.addAll(parts);
            }
            listener.interim(new Report(taskFrom, taskFrom, parts, null));
        }
    }

    @Override
    public void close() {
        table.releaseAll();
        if (number != 0) {
            context.run.giveBack(context.worker);
        } else {
            context.workspace.watch(caller.cancellation);
        }
    }
}
