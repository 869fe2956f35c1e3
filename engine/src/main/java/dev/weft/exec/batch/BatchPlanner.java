package dev.weft.exec.batch;

import dev.weft.analysis.Names;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.Pieces;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.kernel.operator.TypeRule;
import dev.weft.optimize.Scope;
import dev.weft.program.Expr;
import dev.weft.program.Printer;
import dev.weft.program.Statement;
import dev.weft.program.Subscripts;
import dev.weft.program.Target;
import dev.weft.runtime.ScriptError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans a loop body for batches. Both sides of an {@code if} are computed, and each iteration takes its own. */
final class BatchPlanner {
    /** @param place the target as the script spells it */
    private record Store(String place, BatchValue target, BatchValue value) {}

    final BatchProgram program = new BatchProgram();
    final BatchExpressions expressions;
    private final Unit unit;

    /** What must be in its slot after the loop, where a batch leaves only the rows that it stores. */
    private final Set<String> live;

    private int branchDepth;

    private BatchPlanner(Set<String> changing, Set<String> live, SymbolTable table) {
        this.expressions = new BatchExpressions(changing, program, table);
        this.unit = table.unit;
        this.live = live;
    }

    /** For statements that store nothing. The caller gives the changing variables their values, and picks the outputs. */
    BatchPlanner(Set<String> changing, SymbolTable table) {
        this(changing, Set.of(), table);
    }

    /** Null unless the body does small things to rows, and no iteration can see another. */
    static @Nullable BatchProgram plan(Statement.RangeLoop loop, Scope inside, SymbolTable table) {
        BatchPlanner planner = new BatchPlanner(Names.assignedIn(List.of(loop)), inside.liveAfter(), table);
        planner.assign(loop.variable(), planner.expressions.counter);
        try {
            Batch.require(!planner.live.contains(loop.variable()));
            for (Store store : planner.statements(loop.body())) {
                planner.program.store(store.target.operator, planner.expressions.output(store.value));
            }
        } catch (Batch.Unfit | ScriptError | Pieces.NotSent leftToTheInterpreter) {
            return null;
        }
        return planner.program.hasWideRows() ? planner.program : null;
    }

    void assign(String variable, BatchValue value) {
        expressions.assigned.put(variable, value);
    }

    /** Plans statements that store nothing, and returns the variables' values after them. */
    Map<String, BatchValue> after(List<Statement> statements) {
        Batch.require(statements(statements).isEmpty());
        return expressions.assigned;
    }

    private List<Store> statements(List<Statement> statements) {
        List<Store> stores = new ArrayList<>();
        for (Statement statement : statements) {
            if (statement instanceof Statement.Assign assign) {
                assign(assign.target(), expressions.of(assign.value()), stores);
            } else if (statement instanceof Statement.If branch) {
                branch(branch, stores);
            } else if (statement instanceof Statement.Contribute contribution) {
                contribute(contribution);
            } else if (statement instanceof Statement.Evaluate check) {
                expressions.of(check.call());
            } else {
                throw new Batch.Unfit();
            }
        }
        return stores;
    }

    private void assign(Target target, BatchValue value, List<Store> stores) {
        Subscripts subscripts = target.subscripts();
        if (subscripts == null) {
            Batch.require(!live.contains(target.name()));
            expressions.assigned.put(target.name(), value);
            return;
        }
        BatchValue rows = expressions.rowOf(target.name(), subscripts, true, target.span());
        Batch.require(rows.width == value.width);
        Expr place = new Expr.Index(new Expr.Variable(target.name(), target.span()), subscripts, target.span());
        stores.add(new Store(Printer.text(place), rows, value));
        expressions.written.add(target.name());
    }

    private void contribute(Statement.Contribute statement) {
        BatchValue value = expressions.of(statement.value());
        Batch.require(branchDepth == 0 && statement.target().subscripts() == null);
        Batch.require(value.type == ValueType.DOUBLE && statement.op().typeRule() != TypeRule.LOGIC);
        program.contribute(unit.slot(statement.target().name()), statement, expressions.output(value));
    }

    private void branch(Statement.If branch, List<Store> stores) {
        BatchValue condition = expressions.of(branch.condition());
        Batch.require(!condition.isRow());
        Map<String, BatchValue> assignedBefore = new HashMap<>(expressions.assigned);
        Set<String> writtenBefore = new HashSet<>(expressions.written);
        branchDepth++;
        List<Store> whenTrue = statements(branch.whenTrue());
        Map<String, BatchValue> assignedIfTrue = expressions.assigned;
        expressions.assigned = assignedBefore;
        expressions.written = writtenBefore;
        List<Store> whenFalse = statements(branch.whenFalse());
        branchDepth--;

        expressions.assigned = merge(condition, assignedIfTrue, expressions.assigned);
        Batch.require(whenTrue.size() == whenFalse.size());
        for (int i = 0; i < whenTrue.size(); i++) {
            Store one = whenTrue.get(i);
            Store other = whenFalse.get(i);
            Batch.require(one.place.equals(other.place));
            BatchValue chosen = expressions.arithmetic.choose(ValueType.MATRIX, condition, one.value, other.value);
            stores.add(new Store(one.place, one.target, chosen));
        }
    }

    /** A variable that is not of one kind on both sides is dropped, so that a later read of it is unfit. */
    private Map<String, BatchValue> merge(
            BatchValue condition, Map<String, BatchValue> whenTrue, Map<String, BatchValue> whenFalse) {
        Map<String, BatchValue> merged = new HashMap<>();
        whenTrue.forEach((name, one) -> {
            BatchValue other = whenFalse.get(name);
            if (other != null && one.isRow() == other.isRow() && one.width == other.width) {
                merged.put(name, one.equals(other) ? one : expressions.arithmetic.ifElse(condition, one, other));
            }
        });
        return merged;
    }
}
