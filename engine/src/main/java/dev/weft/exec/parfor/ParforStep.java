package dev.weft.exec.parfor;

import dev.weft.builtin.Effect;
import dev.weft.exec.interpreter.Header;
import dev.weft.exec.parfor.check.EntryCheck;
import dev.weft.exec.parfor.inline.InlinedEntry;
import dev.weft.exec.parfor.inline.Inlining;
import dev.weft.exec.parfor.job.LoopStorage;
import dev.weft.exec.parfor.job.ParforJob;
import dev.weft.exec.parfor.job.ParforRunner;
import dev.weft.exec.parfor.job.ParforShape;
import dev.weft.exec.parfor.shipping.ShippableJob;
import dev.weft.exec.run.Run;
import dev.weft.exec.run.RunSettings;
import dev.weft.exec.run.SparkRequest;
import dev.weft.exec.run.WorkerState;
import dev.weft.exec.step.Sources;
import dev.weft.exec.step.Step;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.loop.Checkpoint;
import dev.weft.loop.LoopBackend;
import dev.weft.loop.profile.LoopProfile;
import dev.weft.loop.result.Failure;
import dev.weft.loop.task.IterationRange;
import dev.weft.loop.task.LoopValues;
import dev.weft.optimize.Scope;
import dev.weft.optimize.cost.LoopPlan;
import dev.weft.optimize.cost.LoopPlanner;
import dev.weft.optimize.cost.Placement;
import dev.weft.program.Expr;
import dev.weft.program.ParforOptions;
import dev.weft.program.Statement;
import dev.weft.runtime.ScriptError;
import java.util.BitSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Enters a {@code parfor}: checks it with the real values, plans it, has a backend run it, and takes in its outputs. */
public final class ParforStep implements Step {
    private static final Placement NESTED =
            Placement.of(ParforOptions.Mode.LOCAL, "it runs where its enclosing iteration does");
    private static final Placement DEFAULT = Placement.of(ParforOptions.Mode.LOCAL, "the default");
    private static final Placement NO_BIDDER =
            Placement.of(ParforOptions.Mode.LOCAL, "no other backend is configured and allowed");
    private static final Placement BEGUN = Placement.of(ParforOptions.Mode.LOCAL, "it has begun here");
    private static final Placement UNSHIPPABLE = Placement.of(ParforOptions.Mode.LOCAL, "it cannot be shipped");

    private final Run run;
    private final Statement.Parfor loop;
    private final ParforShape shape;
    private final Function<SymbolTable, LoopValues> range;
    private final @Nullable ToLongFunction<SymbolTable> par;
    private final @Nullable ToLongFunction<SymbolTable> taskSize;
    private final Sources inputs;
    private final EntryCheck check;
    private final LoopPlanner planner;
    private final Inlining inlining;

    public ParforStep(Unit unit, Statement.Parfor loop, Scope scope, Scope headerScope) {
        Header header = new Header(unit, headerScope);
        this.run = unit.run;
        this.loop = loop;
        this.shape = ParforShape.of(run, loop, scope);
        this.range = header.range(loop.range());
        this.par = parameter(header, loop.options().par());
        this.taskSize = parameter(header, loop.options().taskSize());
        this.inputs = new Sources(unit.slots(shape.names()), new BitSet(), true);
        this.check = new EntryCheck(shape.analysis);
        this.planner = new LoopPlanner(run.program(), run.effects(), loop, shape.names());
        this.inlining = new Inlining(unit, shape, inputs.slots(), planner);
    }

    private static @Nullable ToLongFunction<SymbolTable> parameter(Header header, @Nullable Expr expr) {
        return expr == null ? null : header.whole(expr, "a parfor parameter");
    }

    @Override
    public void run(SymbolTable table) {
        try {
            enter(table);
        } catch (ScriptError e) {
            throw e.at(loop.span());
        }
    }

    private void enter(SymbolTable table) {
        LoopValues iterations = range.apply(table);
        Placement forced = forcedPlacement(table);
        if (forced != null) {
            // A mode that is not available is refused even for no iterations.
            remoteBackend(forced.mode());
        }
        LoopPlanner.Given given = given(table);
        long streamKey = shape.effects.contains(Effect.DRAWS) ? table.context.nextSeed() : 0;
        if (iterations.count() == 0) {
            return;
        }
        long started = run.statistics != null ? System.nanoTime() : 0;
        WorkerState worker = table.context.worker;
        long outerNanos = worker.nestedNanos;
        InlinedEntry begun = inlining.isAllowed(table.context) ? inline(table, iterations, streamKey) : null;
        boolean tracked;
        if (begun != null && begun.isOver()) {
            begun.finish();
            tracked = begun.isTracked();
        } else {
            Placement placement = forced == null && begun != null ? BEGUN : forced;
            try (ObservedEntry entry = new ObservedEntry(loop, table.context, iterations.count())) {
                tracked = runJob(table, iterations, placement, given, streamKey, entry, begun);
            }
        }
        table.invariants.forget(shape.depth());
        if (run.statistics != null) {
            long elapsed = System.nanoTime() - started;
            worker.nestedNanos = outerNanos + elapsed;
            run.statistics.loopRan(loop.span(), elapsed, tracked);
        }
    }

    /** Null if the entry is for a job from its start. */
    private @Nullable InlinedEntry inline(SymbolTable table, LoopValues iterations, long streamKey) {
        InlinedEntry begun = inlining.run(table, iterations, check.undecided(iterations, table), streamKey);
        Failure failure = begun == null ? null : begun.failure();
        if (failure != null) {
            throw raise(failure, iterations);
        }
        if (begun != null && run.statistics != null) {
            run.statistics.workerRan(loop.span(), 0, begun.done());
        }
        return begun;
    }

    /** Returns whether the loop was checked as it ran. */
    private boolean runJob(
            SymbolTable table,
            LoopValues iterations,
            @Nullable Placement forced,
            LoopPlanner.Given given,
            long streamKey,
            ObservedEntry entry,
            @Nullable InlinedEntry begun) {
        Checkpoint checkpoint = table.context.inParfor ? null : run.settings.checkpoint;
        // A checkpoint files its work under the solver's verdict.
        Set<String> undecided = begun != null
                ? begun.undecided
                : checkpoint != null ? check.solved(iterations, table) : check.undecided(iterations, table);
        LoopStorage storage = new LoopStorage(shape, table, iterations);
        Placement placement = forced != null ? forced : place(table, given, iterations, storage);
        LoopBackend remote = remoteBackend(placement.mode());
        entry.turnTo(LoopProfile.Phase.PARTITIONING);
        storage.arrange(inputs.slots(), remote == null);
        entry.turnTo(LoopProfile.Phase.PLANNING);
        SparkRequest.Runner stages =
                run.isRemote || !SparkRequest.areAskedFor(loop.options()) ? null : run.settings.stages;
        ParforJob.Purpose purpose = checkpoint != null && !shape.effects.contains(Effect.CALLS_HOST)
                ? ParforJob.Purpose.JOURNALLED
                : remote != null || stages != null ? ParforJob.Purpose.REMOTE : ParforJob.Purpose.LOCAL;
        ShippableJob job = new ShippableJob(
                shape,
                table,
                inputs,
                new ParforJob.Terms(iterations, streamKey, undecided, purpose, Map.of()),
                storage);
        if (begun != null) {
            begun.handOver(job);
        }
        if (checkpoint != null) {
            resume(job, checkpoint);
        }
        placement = remote != null && job.sharing.isCallerOnly() ? UNSHIPPABLE : placement;
        stages = job.sharing.isCallerOnly() ? null : stages;
        if (stages != null) {
            storage.noteStages();
        }
        LoopPlan plan = planner.plan(
                given,
                situation(table, job),
                storage.describe(placement),
                iterations,
                input -> table.peek(inputs.slots()[input]));
        run.show(loop, plan, placement.mode());
        job.bytesPerWorker = plan.bytesPerWorker();
        LoopBackend backend = remote != null && !job.sharing.isCallerOnly() ? remote : run.settings.backend;
        boolean elsewhere = backend == remote;
        if (stages != null) {
            backend = stages.stage(
                    new SparkRequest(placement.mode(), loop.options(), plan.bytesPerWorker(), run.scratchFolder()),
                    backend);
        }
        Failure failure = entry.run(backend, job, plan, elsewhere);
        if (failure != null) {
            throw raise(failure, iterations);
        }
        job.sharing.finish();
        account(job);
        return job.sharing.isTracked();
    }

    private void resume(ShippableJob job, Checkpoint checkpoint) {
        if (job.purpose == ParforJob.Purpose.JOURNALLED && job.isRepeatable()) {
            job.resume(checkpoint);
        } else {
            run.logOnce("checkpoint: the parfor at " + loop.span() + " is not journalled, as "
                    + (job.sharing.isCallerOnly()
                            ? "a variable may change its kind in it"
                            : "it can call a Java function of the host"));
        }
    }

    /** Null if the planner has a choice. */
    private @Nullable Placement forcedPlacement(SymbolTable table) {
        RunSettings settings = run.settings;
        ParforOptions.Mode mode = !table.context.inParfor && settings.mode != null
                ? settings.mode
                : loop.options().mode();
        if (run.staysLocal || (mode == null && table.context.inParfor)) {
            return NESTED;
        }
        if (mode != null) {
            return Placement.of(mode, "mode is given");
        }
        return loop.options().optimizer() == ParforOptions.Optimizer.NONE
                ? DEFAULT
                : settings.bidders.isEmpty() ? NO_BIDDER : null;
    }

    private Placement place(SymbolTable table, LoopPlanner.Given given, LoopValues range, LoopStorage storage) {
        if (shape.effects.contains(Effect.CALLS_HOST)) {
            return UNSHIPPABLE;
        }
        Placement.Work work = planner.work(
                given,
                run.threads(),
                freeBytes(table),
                shape.nanosPerIteration,
                range,
                input -> table.peek(inputs.slots()[input]));
        return new BackendSelector(shape, table).decide(work, range.count(), inputs.slots(), storage);
    }

    private static long freeBytes(SymbolTable table) {
        return Math.max(0, table.context.memoryBytes - table.bytes(table.context.inParfor));
    }

    /** Null if the loop is to run in this JVM. */
    private @Nullable LoopBackend remoteBackend(ParforOptions.Mode mode) {
        if (mode == ParforOptions.Mode.LOCAL) {
            return null;
        }
        RunSettings settings = run.settings;
        LoopBackend backend = settings.remoteBackends.get(mode);
        if (backend == null) {
            throw new ScriptError(
                    "the parfor mode " + mode + " is not available", "use the local mode, which is the default");
        }
        return backend;
    }

    private LoopPlanner.Given given(SymbolTable table) {
        boolean outermost = !table.context.inParfor;
        long workers = positive(par, table, "par");

        return new LoopPlanner.Given(
                outermost && run.settings.par != null ? run.settings.par : workers,
                positive(taskSize, table, "tasksize"));
    }

    /** 0 if the parameter is not given. */
    private static long positive(@Nullable ToLongFunction<SymbolTable> parameter, SymbolTable table, String name) {
        long value = parameter == null ? 0 : parameter.applyAsLong(table);
        if (parameter != null && value < 1) {
            throw new ScriptError(
                    "the parfor parameter " + name + " is " + value, "give " + name + " a value of at least 1");
        }
        return value;
    }

    private LoopPlanner.Situation situation(SymbolTable table, ParforJob job) {
        return new LoopPlanner.Situation(
                job.iterations(),
                run.threads(),
                freeBytes(table),
                job.sharing.isCallerOnly(),
                job.sharing.reportsInBulk(),
                shape.nanosPerIteration);
    }

    private RuntimeException raise(Failure failure, LoopValues iterations) {
        if (failure.cause() instanceof Error fatal) {
            throw fatal;
        }
        if (failure.cause() instanceof ScriptError error && failure.kind() == Failure.Kind.ERROR) {
            return loop.leftBy(error, iterations.variableAt(failure.iteration()));
        }
        if (failure.cause() instanceof ScriptError refusal) {
            refusal.leaves(iterations instanceof IterationRange ints ? ints.valueAt(failure.iteration()) : null);
        }
        return (RuntimeException) failure.cause();
    }

    private void account(ParforJob job) {
        // The time on the workers, since counting that of a hand-off would make the case for the next one.
        long busyNanos = 0;
        long iterationsHere = 0;
        for (ParforRunner runner : job.runners()) {
            busyNanos += runner.busyNanos;
            iterationsHere += runner.iterationsRun;
        }
        if (iterationsHere > 0) {
            shape.measured(busyNanos / (double) iterationsHere);
        }
        if (run.statistics != null) {
            for (ParforRunner runner : job.runners()) {
                run.statistics.workerRan(loop.span(), runner.number, runner.iterationsRun);
            }
        }
    }
}
