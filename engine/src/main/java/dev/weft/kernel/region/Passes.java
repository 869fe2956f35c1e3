package dev.weft.kernel.region;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.cellwise.ChainKernel;
import dev.weft.kernel.graph.Chains;
import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.graph.RegionKernel;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.product.GroupDots;
import dev.weft.runtime.ScriptError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs members of a region as one chain or product after another. Several threads may do so at once. */
final class Passes implements RegionKernel {
    /** @param spent the registers of the members that it is the last to read */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Pass(RegionKernel kernel, int[] operands, int[] spent, int result) {}

    private final FusedRegion region;
    private final Pass[] passes;

    /** @param kept the members whose values are wanted at the end */
    Passes(FusedRegion region, List<Operator> members, Collection<Operator> kept) {
        this.region = region;
        boolean inBlocks = region.rows == FusedRegion.Rows.IN_BLOCKS;
        List<FusedRegion> parts = Chains.cut(members, kept, inBlocks ? FusedRegion.Rows.WHOLE : region.rows);
        Set<Operator> live = new HashSet<>(kept);
        live.addAll(region.inputs);
        this.passes = new Pass[parts.size()];
        for (int i = passes.length - 1; i >= 0; i--) {
            FusedRegion part = parts.get(i);
            List<Operator> spent = new ArrayList<>(part.inputs);
            spent.removeAll(live);
            live.addAll(spent);
            RegionKernel kernel;
            int[] operands;
            if (part.last().operation instanceof ProductForm form) {
                kernel = new ProductKernel(form);
                operands = region.registersOf(part.last().operands);
                // A matrix may be cut into blocks for one member, and be the right side of another.
                operands[1] += inBlocks ? region.registers() : 0;
            } else {
                kernel = new ChainKernel(part);
                operands = region.registersOf(part.inputs);
            }
            passes[i] = new Pass(kernel, operands, region.registersOf(spent), region.registerOf(part.last()));
        }
    }

    @Override
    public Value run(Value[] inputs, Workspace workspace) {
        Value[] registers = registers(inputs);
        for (Pass pass : passes) {
            run(pass, registers, workspace);
        }
        Value[] results = new Value[region.outputs.size()];
        for (int i = 0; i != results.length; i++) {
            results[i] = registers[region.registerOf(region.outputs.get(i))];
        }
        return FusedRegion.pack(results);
    }

    /** The registers at the start. After the region's own, they hold the inputs again, which stay whole. */
    Value[] registers(Value[] inputs) {
        Value[] registers = Arrays.copyOf(inputs, region.registers() + inputs.length);
        System.arraycopy(inputs, 0, registers, region.registers(), inputs.length);
        return registers;
    }

    /**
     * Fills the registers of each of several iterations.
     *
     * @param shared by the register of a product, its right sides, if the iterations share the left
     */
    void compute(Value[][] registers, @Nullable GroupDots[] shared, Workspace workspace) {
        for (Pass pass : passes) {
            GroupDots dots = shared[pass.result];
            @Nullable
            DenseMatrix[] products =
                    dots != null && registers[0][pass.operands[0]] instanceof Matrix block && GroupDots.serves(block)
                            ? dots.multiply(block, workspace)
                            : null;
            for (int member = 0; member != registers.length; member++) {
                DenseMatrix product = products == null ? null : products[member];
                if (product == null) {
                    run(pass, registers[member], workspace);
                } else {
                    registers[member][pass.result] = product;
                }
            }
        }
    }

    private void run(Pass pass, Value[] registers, Workspace workspace) {
        try {
            registers[pass.result] = apply(pass, registers, workspace);
        } catch (ScriptError e) {
            throw region.member(pass.result).place(e);
        }
    }

    private static Value apply(Pass pass, Value[] registers, Workspace workspace) {
        Value[] operands = new Value[pass.operands.length];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = registers[pass.operands[i]];
        }
        DenseMatrix largest = null;
        for (int register : pass.spent) {
            if (registers[register] instanceof DenseMatrix dense
                    && (largest == null || dense.cells() > largest.cells())) {
                largest = dense;
            }
        }
        Value result = pass.kernel.runReusing(operands, largest, workspace);
        for (int register : pass.spent) {
            if (registers[register] != result) {
                workspace.recycle(registers[register]);
            }
        }
        return result;
    }
}
