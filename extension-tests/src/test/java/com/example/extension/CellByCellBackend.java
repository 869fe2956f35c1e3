package com.example.extension;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.OperatorBackend;
import dev.weft.kernel.graph.RegionKernel;
import dev.weft.kernel.operator.UnaryOp;
import java.util.Arrays;
import java.util.List;

/** Takes the regions that apply functions of one cell to a dense matrix, and computes each cell in a plain loop. */
public final class CellByCellBackend implements OperatorBackend {
    @Override
    public String name() {
        return "cells";
    }

    /** A real backend would give its time. This one claims to be free, so that it is chosen. */
    @Override
    public double cost(FusedRegion region) {
        boolean supported = region.rows == FusedRegion.Rows.WHOLE
                && region.inputs.get(0).fact.density() == 1
                && region.members.stream().allMatch(member -> member.operation instanceof UnaryOp);
        return supported ? 0 : Double.POSITIVE_INFINITY;
    }

    @Override
    public RegionKernel compile(FusedRegion region) {
        List<UnaryOp> functions = region.members.stream()
                .map(member -> (UnaryOp) member.operation)
                .toList();
        return (inputs, workspace) -> {
            Matrix input = (Matrix) inputs[0];
            double[] cells = input.toArray();
            for (UnaryOp function : functions) {
                Arrays.setAll(cells, cell -> function.apply(cells[cell]));
            }
            return new DenseMatrix(input.rows(), input.cols(), cells);
        };
    }
}
