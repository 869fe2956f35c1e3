package dev.weft.exec.parfor.inline;

import dev.weft.analysis.dependency.Role;
import dev.weft.builtin.Effect;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.exec.interpreter.StepBuilder;
import dev.weft.exec.parfor.job.ParforShape;
import dev.weft.exec.shared.Accumulator;
import dev.weft.exec.shared.SerialAccumulator;
import dev.weft.exec.shared.WorkerView;
import dev.weft.exec.step.Context;
import dev.weft.exec.step.Nest;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.exec.tier.LoopBody;
import dev.weft.loop.task.LoopValues;
import dev.weft.loop.task.Schedule;
import dev.weft.optimize.Scope;
import dev.weft.optimize.cost.LoopPlanner;
import dev.weft.program.Statement;
import dev.weft.runtime.Threshold;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides, for one worker, which entries to a {@code parfor} are inlined, and keeps the steps that they run. */
public final class Inlining {
    /** How long light iterations may take to be compiled, before their time counts against them. */
    private static final long WARM_UP_NANOS = 250_000_000;

    private final Unit unit;
    private final ParforShape shape;
    private final int[] slots;
    private final LoopPlanner planner;
    private final boolean possible;
    private final boolean prints;
    private final boolean hasInnerParfor;
    private @Nullable LoopBody body;

    /** What an iteration was last expected to take. */
    private double nanos = Double.POSITIVE_INFINITY;

    /** Cold code must not pass for slow iterations, but an entry that has been too slow once is likely to be so again. */
    private long patienceNanos = Schedule.FIRST_HAND_OFF_NANOS;

    /** @param slots those of the crossing variables, in their order */
    public Inlining(Unit unit, ParforShape shape, int[] slots, LoopPlanner planner) {
        this.unit = unit;
        this.shape = shape;
        this.slots = slots;
        this.planner = planner;
        this.possible = shape.options.leavesAllToThePlanner()
                && Set.of(Effect.DRAWS, Effect.READS_CLOCK, Effect.PRINTS, Effect.STOPS)
                        .containsAll(shape.effects);
        this.prints = shape.effects.contains(Effect.PRINTS);
        boolean[] found = {false};
        Statement.forEach(shape.loop.body(), statement -> found[0] |= statement instanceof Statement.Parfor);
        this.hasInnerParfor = found[0];
    }

    /** False if the script or the run asks for something that only a job does. */
    public boolean isAllowed(Context context) {
        return possible && context.mayInlineLoops();
    }

    /** Runs an entry, or its first iterations. Returns null if it has run none, since the entry is for a job. */
    public @Nullable InlinedEntry run(SymbolTable table, LoopValues range, Set<String> undecided, long streamKey) {
        boolean tiny = isTiny(table, range);
        if (!(tiny || ((prints || !undecided.isEmpty()) && isLight(table, range))) || !suits(table, undecided)) {
            return null;
        }
        if (body == null) {
            Scope inside = shape.iterationScope();
            Statement.Parfor loop = shape.loop;
            body = new LoopBody(unit, loop, inside, StepBuilder.sequence(unit, loop.body(), inside), true);
        }
        table.fit();
        InlinedEntry entry =
                new InlinedEntry(shape, table, range, undecided, streamKey, tiny ? patienceNanos : WARM_UP_NANOS);
        entry.run(body, slots);
        if (!entry.isOver()) {
            nanos = Double.POSITIVE_INFINITY;
            patienceNanos = Schedule.HAND_OFF_NANOS;
        }
        return entry;
    }

    private boolean isTiny(SymbolTable table, LoopValues range) {
        if (nanos * range.count() >= Threshold.PARFOR_JOB.size()) {
            // An entry in a nest may have been quick only because an earlier one's group had done its work.
            Nest nest = table.nest;
            double measured = nest != null && nest.isAround(shape.loop) ? -1 : shape.nanosPerIteration;
            nanos = Math.min(estimate(table, range), measured < 0 ? Double.POSITIVE_INFINITY : measured);
        }
        return !Threshold.PARFOR_JOB.isReachedBy((long) Math.ceil(nanos * range.count()));
    }

    private boolean isLight(SymbolTable table, LoopValues range) {
        return !Threshold.LIGHT_ITERATION.isReachedBy((long) Math.ceil(estimate(table, range)));
    }

    private double estimate(SymbolTable table, LoopValues range) {
        Context context = table.context;
        return planner.nanosPerIteration(range, input -> table.peek(slots[input]), context.memoryBytes);
    }

    private boolean suits(SymbolTable table, Set<String> undecided) {
        for (int i = 0; i < slots.length; i++) {
            ParforShape.Crossing variable = shape.crossings.get(i);
            Value held = table.held(slots[i]);
            if (held instanceof ExternalMatrix
                    || (variable.role() == Role.REDUCTION && !isPlainReduction(variable, table, slots[i]))
                    || (undecided.contains(variable.name()) && !isCheckable(variable, held))) {
                return false;
            }
        }
        return true;
    }

    private boolean isPlainReduction(ParforShape.Crossing variable, SymbolTable table, int slot) {
        WorkerView outer = WorkerView.behind(table, slot);
        return table.peek(slot) instanceof Scalar start
                && start.type().isNumeric()
                && !shape.updatedInPart.contains(variable.name())
                && (outer == null
                        ? !shape.textSums(table, slots).contains(variable.name())
                        : outer instanceof Accumulator && !(outer instanceof SerialAccumulator));
    }

    /** Without the check, a read must see the value from before the loop. */
    private boolean isCheckable(ParforShape.Crossing variable, @Nullable Value held) {
        return variable.role() == Role.RESULT
                && held instanceof DenseMatrix
                && !hasInnerParfor
                && (shape.options.check() || !shape.analysis.readsCells(variable.name()));
    }
}
