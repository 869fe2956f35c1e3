package dev.weft.program;

import dev.weft.data.ValueType;
import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.OperatorBackend;
import dev.weft.kernel.graph.RegionKernel;
import dev.weft.kernel.region.OperatorBackends;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an {@link Expr.Planned} node does with its inputs. */
public sealed interface Instruction {
    /** Its name in a plan. Instructions that differ have different labels, unless they hold a region. */
    String label();

    /** Checks or converts the one input, as an argument or result of an inlined function; {@code role} names it. */
    record Convert(ValueType type, String role) implements Instruction {
        /** The type that an expression converts to, or null if it is no such instruction. */
        public static @Nullable ValueType targetOf(Expr expr) {
            return expr instanceof Expr.Planned planned && planned.instruction() instanceof Convert convert
                    ? convert.type
                    : null;
        }

        @Override
        public String label() {
            return "convert<" + type + ">";
        }
    }

    /** A region over the inputs, and where it runs. It yields a list if the region has several outputs. */
    record Fused(FusedRegion region, OperatorBackend backend) implements Instruction {
        public RegionKernel compile() {
            return backend.compile(region);
        }

        public boolean isOnStrips() {
            return backend.equals(OperatorBackends.STRIPS);
        }

        @Override
        public String label() {
            return "fused" + (isOnStrips() ? "" : "<on " + backend.name() + ">")
                    + (region.rows == FusedRegion.Rows.IN_BLOCKS ? "<blocks of " + region.blockRows + " rows>" : "");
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

    /**
     * The first input, which depends only on the variables that follow it, and on what a loop does not change. Its value
     * for each of theirs is kept until that loop ends, if that saves time and fits.
     *
     * @param wholes for each of those variables that is no number: the matrix of which it is expected to be a view
     */
    record PerValue(int depth, String key, Map<String, Whole> wholes) implements Instruction {
        /** @param depth that of the outermost loop that does not assign it */
        public record Whole(String matrix, int depth) {}

        /** The expression that computes the value of this one. */
        public static Expr workOf(Expr expr) {
            return expr instanceof Expr.Planned planned && planned.instruction() instanceof PerValue
                    ? planned.inputs().get(0)
                    : expr;
        }

        @Override
        public String label() {
            return "oncePerValue<loop " + (depth + 1) + ">";
        }
    }

    /**
     * The one input, a region that compares a vector which a loop does not change with a number, and may count the
     * matches. An index of the vector finds them, once the scans have cost as much as making it.
     *
     * @param key tells the vector from the loop's other invariants
     * @param vector its position among the region's two inputs
     */
    record IndexedEquality(int depth, String key, int vector) implements Instruction {
        @Override
        public String label() {
            return "byIndex<loop " + (depth + 1) + ">";
        }
    }

    /** A column of a matrix that a loop does not change, which may be laid out by columns. The input is the slice. */
    record ColumnSlice(int depth) implements Instruction {
        @Override
        public String label() {
            return "byColumns<loop " + (depth + 1) + ">";
        }
    }
}
