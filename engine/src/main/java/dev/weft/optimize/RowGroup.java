package dev.weft.optimize;

import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.graph.RowRole;
import dev.weft.runtime.Threshold;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Operators that can run together, on one block of rows at a time. */
final class RowGroup {
    static final int LEAST_BLOCK_ROWS = 32;

    /** A block's inputs and intermediates together; they should stay well within a core's second-level cache. */
    private static final int BLOCK_CELLS = 1 << 15;

    final Set<Operator> members = new LinkedHashSet<>();

    /** Each value that is cut into blocks, and the members that read it so. */
    private final Map<Operator, List<Operator>> readers = new LinkedHashMap<>();

    void add(Operator member, RowRole role) {
        members.add(member);
        for (int i = 0; i < member.operands.size(); i++) {
            if (role.cut().get(i)) {
                readers.computeIfAbsent(member.operands.get(i), unused -> new ArrayList<>())
                        .add(member);
            }
        }
    }

    /** Whether it saves a pass over a large matrix that chains would not save. */
    boolean pays() {
        for (Map.Entry<Operator, List<Operator>> read : readers.entrySet()) {
            Operator value = read.getKey();
            boolean saves = members.contains(value) && value.isProduct();
            for (Operator reader : read.getValue()) {
                saves |= reader.isProduct() && members.contains(value);
                saves |= read.getValue().size() > 1 && !reader.isCellWise();
            }
            if (saves && Threshold.ROW_BLOCKS.isReachedBy((long) (value.fact.rows() * width(value)))) {
                return true;
            }
        }
        return false;
    }

    private static double width(Operator value) {
        return value.fact.cols() * value.fact.density();
    }

    /** @param all the operators of the block */
    FusedRegion region(List<Operator> all) {
        Set<Operator> readOutside = new HashSet<>();
        for (Operator operator : all) {
            if (!members.contains(operator)) {
                readOutside.addAll(operator.operands);
            }
        }
        List<Operator> outputs = new ArrayList<>(members);
        outputs.retainAll(readOutside);
        return new FusedRegion(List.copyOf(members), outputs, FusedRegion.Rows.IN_BLOCKS, blockRows());
    }

    private int blockRows() {
        double width = 0;
        for (Map.Entry<Operator, List<Operator>> read : readers.entrySet()) {
            Operator value = read.getKey();
            boolean inChain = members.contains(value)
                    && !value.isProduct()
                    && read.getValue().size() == 1;
            width += inChain ? 0 : width(value);
        }
        int rows = (int) (Math.min(BLOCK_CELLS, Threshold.ROW_BLOCKS.size()) / Math.max(1, width));
        return Math.max(LEAST_BLOCK_ROWS, rows - rows % LEAST_BLOCK_ROWS);
    }
}
