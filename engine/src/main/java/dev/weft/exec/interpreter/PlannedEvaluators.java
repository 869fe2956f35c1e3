package dev.weft.exec.interpreter;

import dev.weft.data.Region;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.exec.invariant.EqualityByIndex;
import dev.weft.exec.invariant.LoopMemo;
import dev.weft.exec.invariant.OncePerValue;
import dev.weft.exec.step.Evaluator;
import dev.weft.exec.step.Invariants;
import dev.weft.exec.step.Unit;
import dev.weft.kernel.reorganisation.Transposes;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import dev.weft.runtime.Threshold;
import java.util.List;

/** The evaluators of the instructions that the optimiser makes. */
final class PlannedEvaluators {
    /** A column that is not laid out costs a cache line for each cell, so an eighth of them cost as much as a transpose. */
    private static final int CELLS_PER_LINE = 8;

    private PlannedEvaluators() {}

    static Evaluator build(Expr.Planned expr, EvaluatorBuilder evaluators, Unit unit) {
        Instruction instruction = expr.instruction();
        if (instruction instanceof Instruction.Invariant invariant) {
            LoopMemo<Invariants.Entry> memo = LoopMemo.ofValue(invariant.depth(), invariant.key());
            Evaluator maker = evaluators.build(expr.inputs().get(0));
            return table -> memo.entry(table).get(maker, table);
        }
        if (instruction instanceof Instruction.PerValue) {
            return new OncePerValue(expr, evaluators.build(expr.inputs().get(0)), unit);
        }
        if (instruction instanceof Instruction.IndexedEquality indexed) {
            return byIndex(indexed, (Expr.Planned) expr.inputs().get(0), evaluators, unit);
        }
        if (instruction instanceof Instruction.ColumnSlice slice) {
            return columnSlice((Expr.Index) expr.inputs().get(0), slice.depth(), evaluators, unit);
        }
        Operands operands = evaluators.operands(expr.inputs());
        if (instruction instanceof Instruction.Convert convert) {
            return operands.into(
                    expr.span(), (values, table) -> Callee.convert(values[0], convert.type(), convert.role()));
        }
        return operands.reusedBy(((Instruction.Fused) instruction).compile(), expr.span());
    }

    private static Evaluator byIndex(
            Instruction.IndexedEquality indexed, Expr.Planned scan, EvaluatorBuilder evaluators, Unit unit) {
        List<Expr> sides = scan.inputs();
        // A scan may follow it, so it must not spend the variables that the statement reads for the last time.
        Evaluator vector = new EvaluatorBuilder(unit).build(sides.get(indexed.vector()));
        Evaluator number = evaluators.build(sides.get(1 - indexed.vector()));
        boolean counts = !((Instruction.Fused) scan.instruction()).region().isCellWise();
        return new EqualityByIndex(indexed, evaluators.build(scan), vector, number, counts);
    }

    private static Evaluator columnSlice(Expr.Index index, int depth, EvaluatorBuilder evaluators, Unit unit) {
        String name = ((Expr.Variable) index.target()).name();
        int slot = unit.slot(name);
        Selector selector = new Selector(index.subscripts(), evaluators, index.span());
        LoopMemo<Invariants.Entry> memo = LoopMemo.ofColumns(depth, name);
        Evaluator transposed = table -> Transposes.of((Matrix) table.get(slot, index.span()), table.workspace);
        return table -> {
            Region region = selector.select(table.shape(slot, index.span()), table);
            if (table.held(slot) instanceof Matrix matrix
                    && !(matrix instanceof ExternalMatrix)
                    && !table.isPinned(slot)
                    && Threshold.COLUMN_LAYOUT.isReachedBy(matrix.cells())
                    && Invariants.fits(matrix.bytes())
                    && memo.entry(table).isWanted(region.rows(), matrix.cells() / CELLS_PER_LINE)) {
                Matrix byColumns = (Matrix) memo.entry(table).get(transposed, table);
                return Transposes.of(
                        byColumns.slice(new Region(region.col(), region.row(), 1, region.rows())), table.workspace);
            }
            return table.slice(slot, region, index.span());
        };
    }
}
