package dev.weft.exec;

import dev.weft.data.DenseMatrix;
import dev.weft.data.Grid;
import dev.weft.data.ListValue;
import dev.weft.data.Value;
import dev.weft.kernel.BinaryOp;
import dev.weft.kernel.Workspace;
import dev.weft.loop.Checkpoint;
import dev.weft.loop.IterationRange;
import dev.weft.loop.Ledger;
import dev.weft.loop.LoopJob;
import dev.weft.loop.LoopProfile;
import dev.weft.loop.LoopWatcher;
import dev.weft.loop.Merge;
import dev.weft.loop.ReductionTree;
import dev.weft.loop.Shipment;
import dev.weft.loop.TaskRunner;
import dev.weft.runtime.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One entry to a {@code parfor}, as a job: it decides how each variable is shared, and merges the outputs. */
final class ParforJob implements LoopJob {
    /** Gives a worker's symbol table its view of one variable. */
    private interface Binding {
        void bind(ParforRunner runner, int slot);
    }

    /** Any but the first writes nothing in place, so that its tasks can run again and its reports leave the JVM. */
    enum Purpose {
        LOCAL,
        REMOTE,
        JOURNALLED
    }

    /**
     * What is settled at the loop's entry.
     *
     * @param undecided the variables on which a dependency has not been ruled out
     * @param reductions empty, unless the loop was entered in another JVM
     */
    record Terms(
            IterationRange range,
            long streamKey,
            Set<String> undecided,
            Purpose purpose,
            Map<String, Accumulator.Rules> reductions) {}

    final Purpose purpose;
    final ParforShape shape;
    final IterationRange range;
    final SymbolTable caller;
    final long streamKey;
    final LoopStorage storage;

    /** Set by the planner, before any worker starts. */
    long bytesPerWorker;

    /** Set before any worker starts, if the entry is profiled. */
    @Nullable
    LoopProfile profile;

    private final @Nullable LoopWatcher watcher;
    private final Set<String> undecided;
    private final Map<String, Accumulator.Rules> reductions;
    private final Sources inputs;
    private final Binding[] bindings;
    private final JournalMerge journal;
    private final List<OutputMerge> merges = new ArrayList<>();
    private final List<ParforRunner> runners = new ArrayList<>();
    private final List<Machine> mergerMachines = new ArrayList<>(0);
    private long grain = 1;
    private boolean tracked;
    private boolean patched;
    private boolean callerOnly;
    private Ledger ledger = Ledger.NONE;
    private @Nullable Shipment shipment;

    /** @param inputs the caller's slots for the crossing variables, in their order */
    ParforJob(ParforShape shape, SymbolTable caller, Sources inputs, Terms terms, LoopStorage storage) {
        this.storage = storage;
        this.purpose = terms.purpose;
        this.reductions = new TreeMap<>(terms.reductions);
        this.shape = shape;
        this.range = terms.range;
        this.caller = caller;
        this.inputs = inputs;
        this.undecided = terms.undecided;
        this.streamKey = terms.streamKey;
        this.journal = new JournalMerge(caller.context, shape.loop, range);
        this.callerOnly = caller.context.onPoll != null;
        this.watcher = caller.context.inParfor ? null : caller.context.machine.run.settings.watcher;
        merges.add(journal);
        bindings = new Binding[shape.crossings.size()];
        for (int i = 0; i < bindings.length; i++) {
            bindings[i] = share(shape.crossings.get(i), inputs.slots()[i]);
        }
        for (int depth = 0; depth <= shape.depth(); depth++) {
            caller.invariants.ofLoop(depth);
        }
    }

    private Binding share(ParforShape.Crossing variable, int slot) {
        Value held = caller.held(slot);
        LoopVariable outer = held == null ? caller.loopVariable(slot) : null;
        // What an enclosing iteration has written to an overlay is for its own thread alone.
        callerOnly |= outer instanceof Overlay || outer instanceof SerialAccumulator;
        if (variable.role() == null) {
            if (held instanceof DenseMatrix result && caller.isPinned(slot)) {
                return (runner, own) -> runner.table.pin(own, result);
            }
            Value input = held == null ? null : storage.input(slot, held);
            return input != null ? (runner, own) -> runner.table.borrow(own, input) : passOn(outer);
        }
        return switch (variable.role()) {
            case PRIVATE -> {
                Origin origin = origin(variable, slot);
                merges.add(new LastValueMerge(origin, inputs));
                yield (runner, own) -> runner.export(own, origin.output);
            }
            case CARRIED ->
                undecided.contains(variable.name())
                                && shape.updatedInPart.contains(variable.name())
                                && (caller.peek(slot) instanceof Grid || caller.peek(slot) instanceof ListValue)
                        ? shareReplaceableResult(variable, slot)
                        : shareCarried(variable, origin(variable, slot));
            case REDUCTION ->
                outer instanceof SerialAccumulator ? passOn(outer) : shareReduction(variable, origin(variable, slot));
            case RESULT -> shareResult(variable, slot, outer);
        };
    }

    private static Binding passOn(@Nullable LoopVariable outer) {
        return (runner, own) -> {
            if (outer != null) {
                runner.table.share(own, outer);
            }
        };
    }

    private Origin origin(ParforShape.Crossing variable, int slot) {
        return new Origin(variable.name(), merges.size(), caller, slot);
    }

    /** Starts checking the variable if it needs that, and returns whether it does. */
    private boolean track(Origin origin, ConflictCheck.Rule rule) {
        boolean needed = shape.loop.options().check() && undecided.contains(origin.name);
        if (needed) {
            journal.check(origin, rule);
            tracked = true;
        }
        return needed;
    }

    private Binding shareCarried(ParforShape.Crossing variable, Origin origin) {
        merges.add(new LastValueMerge(origin, inputs));
        boolean logged = track(origin, ConflictCheck.Rule.EARLIER_VALUE);
        return (runner, own) ->
                runner.share(own, new Carried(origin, own, variable.assignment(), logged ? runner.log() : null));
    }

    /** For a variable that is a result until an iteration assigns it whole, which no later one may then see. */
    private Binding shareReplaceableResult(ParforShape.Crossing variable, int slot) {
        Origin cells = origin(variable, slot);
        merges.add(storage.merge(cells, true));
        Origin whole = origin(variable, slot);
        merges.add(new LastValueMerge(whole, inputs));
        boolean logged = track(cells, ConflictCheck.Rule.EARLIER_CELL);
        track(whole, ConflictCheck.Rule.EARLIER_VALUE);
        patched = true;
        return (runner, own) -> {
            AccessLog log = logged ? runner.log() : null;
            Carried replaced = new Carried(whole, own, variable.assignment(), log);
            runner.share(own, replaced);
            runner.share(own, new Overlay(cells, runner.progress, log, true, replaced));
        };
    }

    private Binding shareReduction(ParforShape.Crossing variable, Origin origin) {
        BinaryOp op = shape.analysis.reductionOp(variable.name());
        if (!reductions.containsKey(variable.name()) && mayChangeType(variable, origin)) {
            callerOnly = true;
            merges.add(new LastValueMerge(origin, inputs));
            return (runner, own) ->
                    runner.share(own, new SerialAccumulator(origin, op, runner.progress, runner.table.workspace));
        }
        long cells = origin.start instanceof Grid grid ? grid.cells() : 1;
        long leafSize = variable.reducedWhole() ? ReductionTree.leafSize(range.count(), cells) : 0;
        grain = Math.max(grain, leafSize);
        merges.add(new ReductionMerge(origin, op, shape.loop.span(), mergerWorkspace()));
        boolean measured = shape.loop.options().check() && shape.analysis.isMeasured(variable.name());
        Accumulator.Rules rules = reductions.getOrDefault(variable.name(), Accumulator.Rules.of(origin, measured));
        reductions.put(variable.name(), rules);
        return (runner, own) -> runner.share(
                own, new Accumulator(origin, op, runner.progress, leafSize, rules, runner.table.workspace));
    }

    /** Whether the variable is a number that the loop can be seen to treat as a matrix or a string. */
    private boolean mayChangeType(ParforShape.Crossing variable, Origin origin) {
        if (origin.start == null || !origin.start.type().isNumeric() || origin.outer instanceof Accumulator) {
            return false;
        }
        Summands summands = shape.summands.get(variable.name());
        return shape.updatedInPart.contains(variable.name())
                || (summands != null && summands.includeText(caller, shape.crossings, inputs.slots()));
    }

    private Workspace mergerWorkspace() {
        Machine machine = caller.context.machine.run.borrowMachine();
        mergerMachines.add(machine);
        machine.workspace.watch(caller.context.cancellation);
        return machine.workspace;
    }

    private Binding shareResult(ParforShape.Crossing variable, int slot, @Nullable LoopVariable outer) {
        boolean proven = !undecided.contains(variable.name());
        if (proven && outer instanceof Overlay) {
            return passOn(outer);
        }
        boolean inPlace =
                purpose == Purpose.LOCAL && caller.held(slot) instanceof DenseMatrix && !storage.mergesThroughFiles();
        if (inPlace) {
            DenseMatrix result = (DenseMatrix) caller.own(slot, variable.assignment());
            if (proven) {
                caller.unit.machine.run.count("results written in place", 1);
                return (runner, own) -> runner.table.pin(own, result);
            }
        }
        Origin origin = origin(variable, slot);
        boolean logged = track(origin, ConflictCheck.Rule.SHARED_CELL);
        boolean isRead = shape.analysis.isRead(variable.name());
        // Under the check, reading a cell that has been merged is a conflict anyway, so a dense one may change early.
        merges.add(storage.mergeOfResult(origin, isRead && !(inPlace && logged)));
        patched = true;
        return (runner, own) ->
                runner.share(own, new Overlay(origin, runner.progress, logged ? runner.log() : null, isRead, null));
    }

    boolean isTracked() {
        return tracked;
    }

    /** Whether what workers report can grow with their iterations, and has to be merged in order. */
    boolean reportsInBulk() {
        return tracked || patched || shape.listsContributions;
    }

    /** Whether the body uses state of an enclosing iteration that only the calling thread may touch. */
    boolean isCallerOnly() {
        return callerOnly;
    }

    @Override
    public long iterations() {
        return range.count();
    }

    @Override
    public long grain() {
        return grain;
    }

    @Override
    public List<? extends Merge> merges() {
        return merges;
    }

    @Override
    public TaskRunner openRunner(int worker, Cancellation cancellation) {
        ParforRunner runner = new ParforRunner(this, worker, cancellation);
        for (int i = 0; i < bindings.length; i++) {
            bindings[i].bind(runner, runner.body.slots[i]);
        }
        synchronized (runners) {
            runners.add(runner);
        }
        return runner;
    }

    /** Those that were opened, once the loop has ended. */
    List<ParforRunner> runners() {
        return runners;
    }

    /** Leaves the caller's variables as the loop does. */
    void finish() {
        for (int i = 0; i < bindings.length; i++) {
            // What iterations stored in a list may be the loop's inputs, or views of them.
            if (shape.updatedInPart.contains(shape.crossings.get(i).name())
                    && caller.peek(inputs.slots()[i]) instanceof ListValue list) {
                caller.claim(list, inputs, -1);
            }
        }
        for (OutputMerge merge : merges) {
            if (merge instanceof LastValueMerge last) {
                last.claim();
            }
        }
        for (OutputMerge merge : merges) {
            merge.finish();
        }
        releaseMergers();
        storage.release();
    }

    void releaseMergers() {
        for (Machine machine : mergerMachines) {
            machine.run.giveBack(machine);
        }
    }

    Terms terms() {
        return new Terms(range, streamKey, undecided, purpose, reductions);
    }

    /** Called on the caller's thread, before anything is merged. */
    @Override
    public Shipment shipment() {
        if (!isRepeatable()) {
            return LoopJob.super.shipment();
        }
        shipment = shipment != null ? shipment : Packing.shipment(this, inputs.slots());
        return shipment;
    }

    /** Takes in what earlier runs have finished, and has this one's tasks kept. */
    void resume(Checkpoint checkpoint) {
        ledger = checkpoint.enter(Packing.key(this, shipment()), this);
    }

    @Override
    public Ledger ledger() {
        return ledger;
    }

    /** A host's function may have effects, but a loop that can reach one is neither shipped nor journalled. */
    @Override
    public boolean isRepeatable() {
        return purpose != Purpose.LOCAL && !callerOnly;
    }

    @Override
    public void ranOn(String place, long iterations) {
        Statistics statistics = caller.context.machine.run.statistics;
        if (statistics != null) {
            statistics.ranElsewhere(shape.loop.span(), place, iterations);
        }
    }

    @Override
    public void count(String what, long amount) {
        Statistics statistics = caller.context.machine.run.statistics;
        if (statistics != null) {
            statistics.count(shape.loop.span(), what, amount);
        }
    }

    @Override
    public @Nullable LoopProfile profile() {
        return profile;
    }

    @Override
    public void staffed(int workers) {
        if (watcher != null) {
            watcher.staffed(workers);
        }
    }

    @Override
    public boolean isWatched() {
        return watcher != null;
    }

    @Override
    public void advanced(long iterations) {
        if (watcher != null) {
            watcher.advanced(iterations);
        }
    }
}
