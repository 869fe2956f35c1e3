package dev.weft.kernel.region;

import dev.weft.kernel.cellwise.ChainKernel;
import dev.weft.kernel.cellwise.WeightedSums;
import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.graph.OperatorBackend;
import dev.weft.kernel.graph.RegionKernel;
import org.jspecify.annotations.Nullable;

/** Runs any region on the heap, with the strip loops and the product kernels. It compiles nothing, so it starts at once. */
public final class StripBackend implements OperatorBackend {
    public static final double NANOS_PER_CELL = 0.5;
    private static final double NANOS_PER_MULTIPLY_ADD = 0.05;

    StripBackend() {}

    /** @param cells of the largest of the operands and the result */
    public static double productCost(double cells, double multiplications) {
        return Math.max(NANOS_PER_CELL * cells, NANOS_PER_MULTIPLY_ADD * multiplications);
    }

    @Override
    public String name() {
        return "strips";
    }

    @Override
    public double cost(FusedRegion region) {
        double nanos = 0;
        for (Operator member : region.members) {
            double bytes = member.fact.bytes();
            for (Operator operand : member.operands) {
                bytes = Math.max(bytes, operand.fact.bytes());
            }
            double leftCells = member.operands.get(0).fact.bytes() / Double.BYTES;
            nanos += productCost(bytes / Double.BYTES, member.isProduct() ? leftCells * member.fact.cols() : 0);
        }
        return nanos;
    }

    @Override
    public RegionKernel compile(FusedRegion region) {
        if (region.rows == FusedRegion.Rows.IN_BLOCKS) {
            return new RowBlocks(region);
        }
        boolean isChain =
                region.rows == FusedRegion.Rows.WHOLE && !region.last().isProduct();
        return isChain ? new ChainKernel(region) : new Passes(region, region.members, region.outputs);
    }

    @Override
    public @Nullable String method(FusedRegion region, Operator member) {
        return region.rows == FusedRegion.Rows.WHOLE && member.equals(region.last()) && WeightedSums.serves(region)
                ? "as a product with the weights"
                : null;
    }
}
