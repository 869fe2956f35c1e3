package dev.weft.exec.parfor.job;

import dev.weft.data.Grid;
import dev.weft.data.ListValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.exec.parfor.check.CheckedResult;
import dev.weft.exec.parfor.check.ConflictCheck;
import dev.weft.exec.parfor.check.EffectsMerge;
import dev.weft.exec.parfor.merge.LastValueMerge;
import dev.weft.exec.parfor.merge.OutputMerge;
import dev.weft.exec.parfor.merge.ReductionMerge;
import dev.weft.exec.run.WorkerState;
import dev.weft.exec.shared.AccessLog;
import dev.weft.exec.shared.Accumulator;
import dev.weft.exec.shared.CallerVariable;
import dev.weft.exec.shared.Carried;
import dev.weft.exec.shared.Overlay;
import dev.weft.exec.shared.SerialAccumulator;
import dev.weft.exec.shared.WorkerView;
import dev.weft.exec.step.Nest;
import dev.weft.exec.step.Sources;
import dev.weft.exec.step.SymbolTable;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.ReductionTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How the workers of one entry to a {@code parfor} see each variable, and how what they do to it is merged. */
public final class Sharing {
    /** Gives a worker's symbol table its view of one variable. */
    private interface Binding {
        void bind(ParforRunner runner, int slot);
    }

    public final Set<String> undecided;
    public final Map<String, Accumulator.Rules> reductions;

    private final ParforShape shape;
    private final SymbolTable caller;
    private final Sources inputs;
    private final ParforJob.Terms terms;
    private final LoopStorage storage;
    private final Binding[] bindings;
    private final EffectsMerge effects;
    private final List<OutputMerge> merges = new ArrayList<>();
    private final List<Workspace> mergerWorkspaces = new ArrayList<>(0);
    private @Nullable Set<String> textSums;
    private long grain = 1;
    private boolean tracked;
    private boolean patched;
    private boolean callerOnly;

    Sharing(ParforShape shape, SymbolTable caller, Sources inputs, ParforJob.Terms terms, LoopStorage storage) {
        this.shape = shape;
        this.caller = caller;
        this.inputs = inputs;
        this.terms = terms;
        this.storage = storage;
        this.undecided = terms.undecided();
        this.reductions = new TreeMap<>(terms.reductions());
        this.effects = new EffectsMerge(caller.context, shape.loop, terms.range());
        Nest nest = caller.nest;
        this.callerOnly = caller.context.onPoll != null || (nest != null && nest.hasBegun(shape.loop));
        merges.add(effects);
        bindings = new Binding[shape.crossings.size()];
        for (int i = 0; i < bindings.length; i++) {
            bindings[i] = share(shape.crossings.get(i), inputs.slots()[i]);
        }
    }

    private Binding share(ParforShape.Crossing variable, int slot) {
        Value held = caller.held(slot);
        WorkerView outer = WorkerView.behind(caller, slot);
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
                CallerVariable original = original(variable, slot);
                merges.add(new LastValueMerge(original, inputs));
                yield (runner, own) -> runner.export(own, original.output);
            }
            case CARRIED ->
                undecided.contains(variable.name())
                                && shape.updatedInPart.contains(variable.name())
                                && (caller.peek(slot) instanceof Grid || caller.peek(slot) instanceof ListValue)
                        ? shareReplaceableResult(variable, slot)
                        : shareCarried(variable, original(variable, slot));
            case REDUCTION ->
                outer instanceof SerialAccumulator ? passOn(outer) : shareReduction(variable, original(variable, slot));
            case RESULT -> shareResult(variable, slot, outer);
        };
    }

    private static Binding passOn(@Nullable WorkerView outer) {
        return (runner, own) -> {
            if (outer != null) {
                runner.table.share(own, outer);
            }
        };
    }

    private CallerVariable original(ParforShape.Crossing variable, int slot) {
        return new CallerVariable(variable.name(), merges.size(), caller, slot);
    }

    /** Starts checking the variable if it needs that, and returns whether it does. */
    private boolean track(CallerVariable original, ConflictCheck.Rule rule) {
        boolean needed = shape.options.check() && undecided.contains(original.name);
        if (needed) {
            effects.check(original, rule, shape.analysis);
            tracked = true;
        }
        return needed;
    }

    private Binding shareCarried(ParforShape.Crossing variable, CallerVariable original) {
        merges.add(new LastValueMerge(original, inputs));
        boolean logged = track(original, ConflictCheck.Rule.EARLIER_VALUE);
        return (runner, own) ->
                runner.share(own, new Carried(original, own, variable.assignment(), logged ? runner.log() : null));
    }

    /** For a variable that is a result until an iteration assigns it whole, which no later one may then see. */
    private Binding shareReplaceableResult(ParforShape.Crossing variable, int slot) {
        CallerVariable cells = original(variable, slot);
        merges.add(storage.merge(cells, true));
        CallerVariable whole = original(variable, slot);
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

    private Binding shareReduction(ParforShape.Crossing variable, CallerVariable original) {
        BinaryOp op = shape.analysis.reductionOp(variable.name());
        if (!reductions.containsKey(variable.name()) && mayChangeType(variable, op, original)) {
            callerOnly = true;
            merges.add(new LastValueMerge(original, inputs));
            return (runner, own) ->
                    runner.share(own, new SerialAccumulator(original, op, runner.progress, runner.table.workspace));
        }
        long cells = original.start instanceof Grid grid ? grid.cells() : 1;
        long leafSize =
                variable.reducedWhole() ? ReductionTree.leafSize(terms.range().count(), cells) : 0;
        grain = Math.max(grain, leafSize);
        merges.add(new ReductionMerge(original, op, shape.loop.span(), mergerWorkspace()));
        boolean measured = shape.options.check() && shape.analysis.isMeasured(variable.name());
        Accumulator.Rules rules = reductions.getOrDefault(variable.name(), Accumulator.Rules.of(original, measured));
        reductions.put(variable.name(), rules);
        return (runner, own) -> runner.share(
                own, new Accumulator(original, op, runner.progress, leafSize, rules, runner.table.workspace));
    }

    /** Whether the variable is a number that the loop can be seen to treat as a matrix or a string. */
    private boolean mayChangeType(ParforShape.Crossing variable, BinaryOp op, CallerVariable original) {
        Value start = original.start;
        if (start == null || !start.type().isNumeric() || original.outer instanceof Accumulator) {
            return false;
        }
        return shape.updatedInPart.contains(variable.name())
                || (op == BinaryOp.ADD && textSums().contains(variable.name()));
    }

    private Set<String> textSums() {
        if (textSums == null) {
            textSums = shape.textSums(caller, inputs.slots());
        }
        return textSums;
    }

    private Workspace mergerWorkspace() {
        Workspace workspace = worker().borrowWorkspace();
        mergerWorkspaces.add(workspace);
        workspace.watch(caller.context.cancellation);
        return workspace;
    }

    private WorkerState worker() {
        return caller.context.worker;
    }

    private Binding shareResult(ParforShape.Crossing variable, int slot, @Nullable WorkerView outer) {
        boolean proven = !undecided.contains(variable.name());
        if (proven && outer instanceof Overlay) {
            return passOn(outer);
        }
        boolean inPlace = terms.purpose() == ParforJob.Purpose.LOCAL
                && caller.held(slot) instanceof DenseMatrix
                && !storage.mergesThroughFiles();
        if (inPlace) {
            DenseMatrix result = (DenseMatrix) caller.own(slot, variable.assignment());
            if (proven) {
                caller.run.count("results written in place", 1);
                return (runner, own) -> runner.table.pin(own, result);
            }
        }
        CallerVariable original = original(variable, slot);
        boolean logged = track(original, ConflictCheck.Rule.SHARED_CELL);
        boolean isRead = shape.analysis.readsCells(variable.name());
        // Under the check, reading a cell that has been merged is a conflict anyway, so a dense one may change early.
        merges.add(storage.mergeOfResult(original, isRead && !(inPlace && logged)));
        patched = true;
        return (runner, own) ->
                runner.share(own, new Overlay(original, runner.progress, logged ? runner.log() : null, isRead, null));
    }

    /** Has a result's check go on from where that of the entry's first iterations has got. */
    public void takeOver(CheckedResult begun) {
        effects.takeOver(begun);
    }

    /** Takes in what the entry's first iterations have contributed to a reduction. */
    public void takeOver(CallerVariable reduced, List<Part> parts) {
        for (OutputMerge merge : merges) {
            if (merge instanceof ReductionMerge reduction && reduction.isOf(reduced)) {
                for (Part part : parts) {
                    reduction.accept(part);
                }
            }
        }
    }

    public boolean isTracked() {
        return tracked;
    }

    /** Whether what workers report can grow with their iterations, and has to be merged in order. */
    public boolean reportsInBulk() {
        return tracked || patched || shape.listsContributions;
    }

    /** Whether the body uses state of an enclosing iteration that only the calling thread may touch. */
    public boolean isCallerOnly() {
        return callerOnly;
    }

    long grain() {
        return grain;
    }

    List<OutputMerge> merges() {
        return merges;
    }

    void bind(ParforRunner runner) {
        for (int i = 0; i < bindings.length; i++) {
            bindings[i].bind(runner, runner.body.slots[i]);
            if (caller.isFilledFromSparse(inputs.slots()[i])) {
                runner.table.countSparseFill(runner.body.slots[i], 1);
            }
        }
    }

    /** Leaves the caller's variables as the loop does. */
    public void finish() {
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

    public void releaseMergers() {
        for (Workspace workspace : mergerWorkspaces) {
            worker().giveBack(workspace);
        }
    }
}
