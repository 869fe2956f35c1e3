package dev.weft.exec.batch;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.Liveness;
import dev.weft.analysis.Names;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Pieces;
import dev.weft.exec.step.StepObserver;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.graph.Operator;
import dev.weft.loop.task.LoopValues;
import dev.weft.optimize.Scope;
import dev.weft.program.Statement;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Threshold;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Runs an inner {@code for} of several iterations at once. Each has a row of every variable, so one pass over a strip
 * takes a trip for all of them, and none waits for the result of its own last operation.
 */
public final class Lanes {
    /** The trips that start with variables of certain types. */
    private record Plan(
            BatchProgram program, Map<String, ValueType> types, Map<String, Integer> outputs, double saving) {}

    /** The types of the variables settle within a few trips, or never. */
    private static final int MOST_PLANS = 4;

    /** Starting and ending an iteration ahead of its turn costs about as much as starting so many passes. */
    private static final int TRIPS_PER_LANE = 4;

    private final Unit unit;
    private final Statement.For loop;
    private final int counter;

    /** The variables that it reads before assigning them, and those of them that the enclosing loop does not assign. */
    private final Set<String> inputs;

    private final int[] inputSlots;
    private final Set<String> steady;
    private final Set<String> assigned;

    /** Those of the assigned variables that a later trip or statement reads. */
    private final Set<String> results;

    /** In cycles, for one trip of one iteration; NaN until it has been planned. */
    private double saving = Double.NaN;

    public Lanes(Unit unit, Statement.For loop, Scope inside, Set<String> steady) {
        this.unit = unit;
        this.loop = loop;
        this.steady = steady;
        this.counter = unit.slot(loop.variable());
        this.inputs = Liveness.before(loop.body(), Set.of());
        inputs.remove(loop.variable());
        this.inputSlots = unit.slots(inputs);
        this.assigned = Names.assignedIn(loop.body());
        this.results = new LinkedHashSet<>(assigned);
        results.removeIf(name -> !inputs.contains(name) && !inside.liveAfter().contains(name));
    }

    /** Whether two iterations can have lanes of the same passes. */
    public boolean areAlike(SymbolTable one, SymbolTable other) {
        for (int slot : inputSlots) {
            Value value = one.held(slot);
            Value second = other.held(slot);
            if (value == null
                    || second == null
                    || !(LaneVariable.areAlike(value, second)
                            || (value instanceof Matrix matrix
                                    && second instanceof Matrix same
                                    && matrix.isSameView(same)))) {
                return false;
            }
        }
        return true;
    }

    /** Whether so many iterations like this one would gain from lanes. It may assign the loop's variable. */
    public boolean pay(SymbolTable table, LoopValues trips, long iterations) {
        if (!Threshold.LANE_TRIPS.isReachedBy(trips.count()) || !areAlike(table, table)) {
            return false;
        }
        if (Double.isNaN(saving)) {
            try {
                table.borrow(counter, trips.variableAt(0));
                saving = plan(gather(new SymbolTable[] {table}), table).saving;
            } catch (Batch.Unfit | ScriptError | Pieces.NotSent leftToTheInterpreter) {
                saving = Double.NEGATIVE_INFINITY;
            }
        }
        return saving > Double.NEGATIVE_INFINITY
                && Threshold.LANE_SAVING.isReachedBy((long) Math.max(
                        1, saving * (double) Math.min(iterations, trips.count() / TRIPS_PER_LANE)));
    }

    /** Returns false, with no variable but the loop's own changed, if the iterations have to run alone. */
    public boolean run(SymbolTable[] tables, LoopValues trips) {
        SymbolTable first = tables[0];
        StepObserver observer = unit.observer;
        try {
            Map<String, LaneVariable> variables = gather(tables);
            BooleanSupplier passes = () -> takeTrips(variables, new Batch(first, 0, tables.length), trips);
            Batch.require(observer.isTiming() ? observer.time("lanes", loop, first, passes) : passes.getAsBoolean());
            for (String name : results) {
                requireNonNull(variables.get(name)).scatter(tables, unit.slot(name));
            }
        } catch (Batch.Unfit | ScriptError | Pieces.NotSent leftToTheInterpreter) {
            saving = Double.NEGATIVE_INFINITY;
            return false;
        }
        for (SymbolTable table : tables) {
            table.borrow(counter, trips.variableAt(trips.count() - 1));
        }
        return true;
    }

    /** A matrix of several rows is the same for all, as is what the enclosing loops do not assign. */
    @SuppressWarnings("ReferenceEquality")
    private Map<String, LaneVariable> gather(SymbolTable[] tables) {
        Map<String, LaneVariable> variables = new LinkedHashMap<>();
        for (String name : inputs) {
            int slot = unit.slot(name);
            boolean isTall = tables[0].held(slot) instanceof Matrix matrix && !BatchExpressions.isRow(matrix);
            boolean isSame = steady.contains(name);
            for (SymbolTable table : tables) {
                isSame &= table.held(slot) == tables[0].held(slot);
            }
            if (assigned.contains(name) || !(isSame || isTall)) {
                variables.put(name, LaneVariable.gather(tables, slot));
            }
        }
        return variables;
    }

    private boolean takeTrips(Map<String, LaneVariable> variables, Batch batch, LoopValues trips) {
        SymbolTable table = batch.table;
        Plan plan = null;
        int plans = 0;
        for (long trip = 0; trip != trips.count(); trip++) {
            table.context.poll();
            table.borrow(counter, trips.variableAt(trip));
            if (plan == null) {
                Batch.require(++plans <= MOST_PLANS);
                plan = plan(variables, table);
            }
            plan = takeTrip(plan, variables, batch) ? plan : null;
        }
        return true;
    }

    /** Returns whether the plan also suits the next trip. */
    private static boolean takeTrip(Plan plan, Map<String, LaneVariable> variables, Batch batch) {
        List<Value> values = plan.program.compute(batch);
        Workspace workspace = batch.table.workspace;
        boolean suits = true;
        for (Map.Entry<String, Integer> output : plan.outputs.entrySet()) {
            DenseMatrix cells = (DenseMatrix) values.get(output.getValue());
            ValueType type = requireNonNull(plan.types.get(output.getKey()));
            LaneVariable old = variables.put(output.getKey(), new LaneVariable(type, cells));
            suits &= old != null && old.type == type && old.cells.cols() == cells.cols();
            if (old != null) {
                workspace.recycle(old.cells);
            }
        }
        return suits;
    }

    private Plan plan(Map<String, LaneVariable> variables, SymbolTable table) {
        Set<String> changing = new HashSet<>(assigned);
        changing.addAll(variables.keySet());
        table.fit();
        BatchPlanner planner = new BatchPlanner(changing, table);
        BatchProgram program = planner.program;
        Set<Operator> carried = new HashSet<>();
        variables.forEach((name, variable) -> {
            BatchValue input = program.input(
                    variable.type,
                    variable.cells.cols(),
                    /* varies= */ true,
                    batch -> requireNonNull(variables.get(name)).read());
            input.bits = LaneVariable.INT_BITS;
            planner.assign(name, input);
            if (assigned.contains(name)) {
                carried.add(input.operator);
            }
        });
        Map<String, BatchValue> after = planner.after(loop.body());
        Map<String, ValueType> types = new HashMap<>();
        Map<String, Integer> outputs = new LinkedHashMap<>();
        for (String name : results) {
            BatchValue value = after.get(name);
            Batch.require(value != null && value.type != ValueType.NUMBER);
            types.put(name, requireNonNull(value).type);
            int output = program.output(planner.expressions.output(value));
            // Each variable recycles its cells, so two must not have the same.
            outputs.put(name, outputs.containsValue(output) ? program.output(planner.expressions.copy(value)) : output);
        }
        Batch.require(!outputs.isEmpty());
        return new Plan(program, types, outputs, program.savingInLanes(carried));
    }
}
