package dev.weft.kernel.graph;

import static java.util.Objects.requireNonNull;

import dev.weft.kernel.operator.Aggregation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Cuts operators into regions that each take one pass. Such a region is a product, or a chain: connected cell-wise
 * operators, and perhaps an aggregate that closes them. An operator joins a chain if nothing outside it reads its value.
 */
public final class Chains {
    private Chains() {}

    /**
     * In the order of their last members. An operator without an operation is in none.
     *
     * @param kept those whose values are also read elsewhere
     */
    public static List<FusedRegion> cut(List<Operator> operators, Collection<Operator> kept, FusedRegion.Rows rows) {
        // For each operator, the last member of the region that it is in.
        Map<Operator, Operator> ends = new IdentityHashMap<>();
        for (Operator operator : kept) {
            ends.put(operator, operator);
        }
        for (int i = operators.size() - 1; i >= 0; i--) {
            Operator reader = operators.get(i);
            ends.putIfAbsent(reader, reader);
            Operator end = requireNonNull(ends.get(reader));
            boolean absorbs = reader.isCellWise() || reader.operation instanceof Aggregation;
            for (Operator operand : reader.operands) {
                boolean joins = absorbs && operand.isCellWise() && end.equals(ends.getOrDefault(operand, end));
                ends.put(operand, joins ? end : operand);
            }
        }
        Map<Operator, List<Operator>> members = new IdentityHashMap<>();
        List<FusedRegion> regions = new ArrayList<>();
        for (Operator operator : operators) {
            if (operator.operation != null) {
                Operator end = requireNonNull(ends.get(operator));
                List<Operator> chain = members.computeIfAbsent(end, unused -> new ArrayList<>());
                chain.add(operator);
                if (operator.equals(end)) {
                    regions.add(FusedRegion.of(chain, rows));
                }
            }
        }
        return regions;
    }
}
