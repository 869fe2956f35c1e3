package dev.weft.kernel.region;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.algebra.Products;
import dev.weft.kernel.cellwise.ChainKernel;
import dev.weft.kernel.graph.Chains;
import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.graph.RegionKernel;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.runtime.ScriptError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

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
                kernel = (values, own) -> Products.multiply(form, (Matrix) values[0], (Matrix) values[1], own);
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
        Value[] registers = compute(inputs, inputs, workspace);
        List<Value> results = new ArrayList<>();
        for (Operator output : region.outputs) {
            results.add(registers[region.registerOf(output)]);
        }
        return FusedRegion.pack(results);
    }

    /** Returns the registers, which after the region's own hold the inputs again, whole. */
    Value[] compute(Value[] block, Value[] whole, Workspace workspace) {
        Value[] registers = Arrays.copyOf(block, region.registers() + whole.length);
        System.arraycopy(whole, 0, registers, region.registers(), whole.length);
        for (Pass pass : passes) {
            try {
                registers[pass.result] = run(pass, registers, workspace);
            } catch (ScriptError e) {
                throw region.member(pass.result).place(e);
            }
        }
        return registers;
    }

    private static Value run(Pass pass, Value[] registers, Workspace workspace) {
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
