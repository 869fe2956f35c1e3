package dev.weft.exec.interpreter;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.exec.step.Evaluator;
import dev.weft.exec.step.Sources;
import dev.weft.exec.step.SymbolTable;
import dev.weft.kernel.graph.RegionKernel;
import dev.weft.program.Expr;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The operands of an operation. Those that are temporaries have their buffers reused once it is done. */
public final class Operands {
    interface Callback {
        Value apply(Value[] values, SymbolTable table);
    }

    private final Evaluator[] evaluators;
    private final Sources[] sources;

    /** The operands whose values may be temporaries, and those that are variables read for the last time. */
    private final int[] temporaries;

    private final int[] lastUses;

    /** @param evaluators one for each expression */
    Operands(List<Expr> exprs, Evaluator[] evaluators, EvaluatorBuilder builder) {
        this.evaluators = evaluators;
        sources = new Sources[evaluators.length];
        BitSet temporary = new BitSet();
        BitSet lastUse = new BitSet();
        for (int i = 0; i < evaluators.length; i++) {
            Expr expr = exprs.get(i);
            sources[i] = Sources.of(expr, builder.unit, Set.of());
            lastUse.set(i, expr instanceof Expr.Variable variable && builder.lastUses.contains(variable.name()));
            temporary.set(
                    i, !(expr instanceof Expr.Variable || expr instanceof Expr.Literal || expr instanceof Expr.Index));
        }
        temporaries = positions(temporary);
        lastUses = positions(lastUse);
    }

    Operands(Evaluator only) {
        evaluators = new Evaluator[] {only};
        sources = new Sources[0];
        temporaries = new int[0];
        lastUses = temporaries;
    }

    private static int[] positions(BitSet set) {
        int[] positions = new int[set.cardinality()];
        for (int i = 0, next = 0; i < positions.length; i++) {
            positions[i] = set.nextSetBit(next);
            next = positions[i] + 1;
        }
        return positions;
    }

    public Value[] evaluate(SymbolTable table) {
        Value[] values = new Value[evaluators.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = evaluators[i].evaluate(table);
        }
        return values;
    }

    public void recycle(Value[] values, Value result, SymbolTable table) {
        for (int i : temporaries) {
            if (values[i] instanceof DenseMatrix dense
                    && !SymbolTable.mayShare(dense, result)
                    && table.isUnshared(dense, sources[i])) {
                table.workspace.recycle(dense);
            }
        }
    }

    /** The evaluator that applies an operation to these operands, and places its errors. */
    Evaluator into(Span span, Callback callback) {
        return table -> {
            Value[] values = evaluate(table);
            Value result;
            try {
                result = callback.apply(values, table);
            } catch (ScriptError e) {
                throw e.at(span);
            }
            recycle(values, result, table);
            return result;
        };
    }

    /** The evaluator of a region, which may write over the largest operand that is of no further use. */
    Evaluator reusedBy(RegionKernel kernel, Span span) {
        return into(span, (values, table) -> {
            DenseMatrix spent = null;
            int variable = -1;
            for (int i : temporaries) {
                if (values[i] instanceof DenseMatrix dense
                        && isLarger(dense, spent)
                        && table.isUnshared(dense, sources[i])) {
                    spent = dense;
                }
            }
            for (int i : lastUses) {
                int slot = sources[i].slots()[0];
                if (values[i] instanceof DenseMatrix dense && isLarger(dense, spent) && table.owns(slot)) {
                    spent = dense;
                    variable = slot;
                }
            }
            Value result = kernel.runReusing(values, spent, table.workspace);
            if (variable >= 0 && result instanceof Matrix && SymbolTable.mayShare(result, requireNonNull(spent))) {
                table.take(variable);
            }
            return result;
        });
    }

    private static boolean isLarger(DenseMatrix matrix, @Nullable DenseMatrix other) {
        return other == null || matrix.cells() > other.cells();
    }
}
