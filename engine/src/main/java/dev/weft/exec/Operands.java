package dev.weft.exec;

import dev.weft.data.DenseMatrix;
import dev.weft.data.Value;
import dev.weft.program.Expr;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.util.Arrays;
import java.util.List;

/** The operands of an operation. Those that are temporaries have their buffers reused once it is done. */
final class Operands {
    interface Operation {
        Value apply(Value[] values, SymbolTable table);
    }

    private final Node[] nodes;
    private final int[] temporaries;

    Operands(List<Expr> exprs, NodeBuilder builder) {
        nodes = new Node[exprs.size()];
        int[] fresh = new int[nodes.length];
        int count = 0;
        for (int i = 0; i < nodes.length; i++) {
            nodes[i] = builder.build(exprs.get(i));
            if (Sources.isFresh(exprs.get(i))) {
                fresh[count++] = i;
            }
        }
        temporaries = Arrays.copyOf(fresh, count);
    }

    Operands(Node only) {
        nodes = new Node[] {only};
        temporaries = new int[0];
    }

    Value[] evaluate(SymbolTable table) {
        Value[] values = new Value[nodes.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = nodes[i].evaluate(table);
        }
        return values;
    }

    void recycle(Value[] values, Value result, SymbolTable table) {
        for (int i : temporaries) {
            if (values[i] instanceof DenseMatrix dense && !SymbolTable.mayShare(dense, result)) {
                table.workspace.recycle(dense.array());
            }
        }
    }

    /** The node that applies an operation to these operands, and places its errors. */
    Node into(Span span, Operation operation) {
        return table -> {
            Value[] values = evaluate(table);
            Value result;
            try {
                result = operation.apply(values, table);
            } catch (ScriptError e) {
                throw e.at(span);
            }
            recycle(values, result, table);
            return result;
        };
    }
}
