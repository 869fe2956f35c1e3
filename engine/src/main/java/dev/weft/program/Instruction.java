package dev.weft.program;

import dev.weft.data.ValueType;
import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.OperatorBackend;
import dev.weft.kernel.graph.RegionKernel;
import dev.weft.kernel.region.OperatorBackends;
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

    /** A column of a matrix that a loop does not change, which may be laid out by columns. The input is the slice. */
    record ColumnSlice(int depth) implements Instruction {
        @Override
        public String label() {
            return "byColumns<loop " + (depth + 1) + ">";
        }
    }
}
