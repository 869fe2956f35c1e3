package dev.weft.program;

import dev.weft.data.ValueType;
import dev.weft.kernel.operator.CellChain;
import java.util.List;

/** What an {@link Expr.Planned} node does with its inputs. */
public sealed interface Instruction {
    /** Its name in a plan. Operators that differ have different labels, unless they hold a chain or a body. */
    String label();

    /** Checks or converts the one input, as an argument or result of an inlined function; {@code role} names it. */
    record Convert(ValueType type, String role) implements Instruction {
        @Override
        public String label() {
            return "convert<" + type + ">";
        }
    }

    /** A cell-wise chain over the inputs, in one pass. */
    record Fused(CellChain chain) implements Instruction {
        @Override
        public String label() {
            return "fused";
        }
    }

    /**
     * The one input, computed at its first use after each entry to a loop.
     *
     * @param depth the loop's depth in its function, from 0
     * @param key tells it from the loop's other invariants
     */
    record Invariant(int depth, String key) implements Instruction {
        @Override
        public String label() {
            return "once<loop " + (depth + 1) + ">";
        }
    }

    /** A column of a matrix that a loop does not change, which may be laid out by columns. The input is the slice. */
    record ColumnSlice(int depth) implements Instruction {
        @Override
        public String label() {
            return "byColumns<loop " + (depth + 1) + ">";
        }
    }

    /**
     * A body that runs on one block of rows after another, so that what it reads twice and what it makes stay in cache.
     * It yields a list with one value for each output.
     *
     * @param parameters the body's names for the inputs
     * @param cut how many of the leading inputs are cut into blocks; the body sees the others whole
     */
    record RowBlocks(List<String> parameters, int cut, int blockRows, List<Statement> body, List<Output> outputs)
            implements Instruction {

        /** How the blocks' values make the whole. */
        public enum Combine {
            STACK,
            SUM,
            MIN,
            MAX,
            /** A sum of products whose left operand is transposed, which is added in place. */
            CROSS_PRODUCT
        }

        /** One operand, or the two of a cross product, each a variable of the body. */
        public record Output(Combine combine, List<String> operands) {}

        @Override
        public String label() {
            return "rowBlocks<" + blockRows + " rows>";
        }
    }
}
