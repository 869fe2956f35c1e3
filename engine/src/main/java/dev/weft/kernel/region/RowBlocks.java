package dev.weft.kernel.region;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Bands;
import dev.weft.kernel.CellTests;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.algebra.GroupProducts;
import dev.weft.kernel.algebra.Products;
import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.graph.RegionKernel;
import dev.weft.kernel.graph.RowRole;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.product.GroupDots;
import dev.weft.kernel.product.GroupSums;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Threshold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs a region on one block of rows after another, so that what it reads twice and what it makes stay in cache.
 *
 * <p>Blocks form chunks, which may run on any thread. Both are cut by the shapes alone, and the chunks' partial results
 * are combined in order, so the bits do not depend on the threads.
 */
final class RowBlocks implements RegionKernel {
    /** How products are taken. Only the careful way ensures that a zero factor hides a NaN or an infinity. */
    private enum Method {
        /** Like {@link #ALONE}, but the iterations share each product with a matrix that they have in common. */
        TOGETHER,
        /** Cross products are added to their sums in place. */
        ALONE,
        CAREFUL
    }

    private static final int MOST_CHUNKS = 16;
    private static final int LEAST_BLOCKS_PER_CHUNK = 8;

    /** Each chunk clears and adds a partial result as long as a row, which for a sparse matrix is no small cost. */
    private static final int CELLS_PER_PARTIAL_CELL = 32;

    private final FusedRegion region;

    /** All members but the cross products {@code t(A) %*% B}, which are added to their partial results directly. */
    private final Passes passes;

    /** Registers: of the inputs that are cut, of the outputs, and of the members that outlast the passes. */
    private final int[] cut;

    private final int[] outputs;
    private final int[] kept;

    /** For each output, its {@link RowRole#combiner}. */
    private final @Nullable BinaryOp[] combiners;

    RowBlocks(FusedRegion region) {
        this.region = region;
        this.outputs = region.registersOf(region.outputs);
        this.combiners = new BinaryOp[outputs.length];
        Set<Operator> sliced = new LinkedHashSet<>();
        Set<Operator> wanted = new HashSet<>(region.outputs);
        List<Operator> computed = new ArrayList<>();
        for (Operator member : region.members) {
            RowRole role = requireNonNull(RowRole.of(member));
            for (int i = 0; i < member.operands.size(); i++) {
                if (role.cut().get(i)) {
                    sliced.add(member.operands.get(i));
                }
            }
            if (role.combiner() != null) {
                combiners[region.outputs.indexOf(member)] = role.combiner();
            }
            if (member.operation == ProductForm.LEFT_TRANSPOSED) {
                wanted.addAll(member.operands);
            } else {
                computed.add(member);
            }
        }
        sliced.retainAll(region.inputs);
        wanted.retainAll(computed);
        this.cut = region.registersOf(List.copyOf(sliced));
        this.kept = region.registersOf(List.copyOf(wanted));
        this.passes = new Passes(region, computed, wanted);
    }

    @Override
    public Value run(Value[] inputs, Workspace workspace) {
        Value[] results;
        try {
            results = new Traversal(new Value[][] {inputs}, blocks(inputs), Method.ALONE).run(workspace)[0];
            results = hasFiniteProducts(results) ? results : runCarefully(inputs, blocks(inputs), workspace);
        } catch (ScriptError aboutABlock) {
            // As one block it fails with the shapes that the script has.
            results = runCarefully(inputs, 1, workspace);
        }
        return FusedRegion.pack(results);
    }

    @Override
    public int sharedInput(Value[] inputs) {
        for (int product = inputs.length; product < region.registers(); product++) {
            if (takesVector(product, inputs)) {
                return region.operands(product)[0];
            }
        }
        return -1;
    }

    @Override
    public Value[] runTogether(Value[][] inputs, Workspace workspace) {
        int blocks = blocks(inputs[0]);
        for (Value[] own : inputs) {
            // The chunks settle the order of additions, and go by a matrix that may be each iteration's own.
            if (chunks(own, blocks) != chunks(inputs[0], blocks)) {
                return RegionKernel.super.runTogether(inputs, workspace);
            }
        }
        Value[][] all = new Traversal(inputs, blocks, Method.TOGETHER).run(workspace);
        Value[] results = new Value[inputs.length];
        // Alone it may skip the zero that made a NaN here, and then keep another order than the careful run has.
        Arrays.setAll(
                results,
                member -> hasFiniteProducts(all[member])
                        ? FusedRegion.pack(all[member])
                        : run(inputs[member], workspace));
        return results;
    }

    private int blocks(Value[] inputs) {
        return Math.max(1, ((Matrix) inputs[cut[0]]).rows() / region.blockRows);
    }

    private int chunks(Value[] inputs, int blocks) {
        Matrix first = (Matrix) inputs[cut[0]];
        long affordable = first.bytes() / Double.BYTES / (CELLS_PER_PARTIAL_CELL * (first.cols() + 1L));
        return (int) Math.max(1, Math.min(affordable, Math.min(MOST_CHUNKS, blocks / LEAST_BLOCKS_PER_CHUNK)));
    }

    private Value[] runCarefully(Value[] inputs, int blocks, Workspace workspace) {
        return new Traversal(new Value[][] {inputs}, blocks, Method.CAREFUL).run(workspace)[0];
    }

    private boolean hasFiniteProducts(Value[] results) {
        for (int output = 0; output < outputs.length; output++) {
            if (isCrossProduct(output) && !CellTests.areFinite((Matrix) results[output])) {
                return false;
            }
        }
        return true;
    }

    private boolean isCrossProduct(int output) {
        return region.outputs.get(output).operation == ProductForm.LEFT_TRANSPOSED;
    }

    /** Whether a member is the product of an input with a vector. */
    private boolean takesVector(int register, Value[] inputs) {
        Operator member = region.member(register);
        int[] operands = region.operands(register);
        if (!(member.operation instanceof ProductForm form)
                || member.fact.cols() != 1
                || operands[0] >= inputs.length) {
            return false;
        }
        return operands[1] < inputs.length
                ? GroupProducts.matrixSide(form, inputs[operands[0]], inputs[operands[1]]) == 0
                : GroupProducts.gains((Matrix) inputs[operands[0]]);
    }

    /** One way through the rows, for one iteration or for several that share a matrix. */
    private final class Traversal implements Workspace.ChunkBody {
        private final Value[][] inputs;
        private final int rows;
        private final int blocks;
        private final int chunks;
        private final BlockResults[] results;
        private final Method method;

        /** By register, for the products that the iterations take together, other than cross products. */
        private final @Nullable GroupDots[] dots = new GroupDots[region.registers()];

        /** By output, for the cross products that they take together, and the sums of those, side by side. */
        private final boolean[] addsTogether = new boolean[outputs.length];

        private final BlockResults together;

        Traversal(Value[][] inputs, int blocks, Method method) {
            this.inputs = inputs;
            this.rows = ((Matrix) inputs[0][cut[0]]).rows();
            this.blocks = blocks;
            this.method = method;
            this.chunks = chunks(inputs[0], blocks);
            this.results = new BlockResults[inputs.length];
            for (int member = 0; member != inputs.length; member++) {
                results[member] = new BlockResults(combiners, rows, chunks);
            }
            this.together = new BlockResults(combiners, rows, chunks);
            for (int output = 0; output < outputs.length; output++) {
                addsTogether[output] = isCrossProduct(output) && isShared(outputs[output]);
            }
            for (int register = region.inputs.size(); register < dots.length; register++) {
                if (region.member(register).operation != ProductForm.LEFT_TRANSPOSED && isShared(register)) {
                    dots[register] = new GroupDots(GroupProducts.vectors(inputs, region.operands(register)[1]));
                }
            }
        }

        private boolean isShared(int register) {
            if (method != Method.TOGETHER
                    || !region.member(register).isProduct()
                    || !Threshold.LOCKSTEP_MEMBERS.isReachedBy(inputs.length)) {
                return false;
            }
            int left = region.operands(register)[0];
            for (Value[] own : inputs) {
                if (!takesVector(register, own) || !((Matrix) own[left]).isSameView((Matrix) inputs[0][left])) {
                    return false;
                }
            }
            return true;
        }

        /** For each iteration, its outputs. */
        Value[][] run(Workspace workspace) {
            workspace.forEachChunk(chunks, this);
            for (GroupDots used : dots) {
                if (used != null) {
                    used.release(workspace);
                }
            }
            Value[][] totals = new Value[inputs.length][outputs.length];
            for (int output = 0; output < outputs.length; output++) {
                DenseMatrix[] columns = addsTogether[output]
                        ? GroupSums.split((DenseMatrix) together.total(output, workspace), inputs.length, workspace)
                        : null;
                for (int member = 0; member != inputs.length; member++) {
                    totals[member][output] =
                            columns != null ? columns[member] : results[member].total(output, workspace);
                    if (addsSparseRows(output, inputs[member]) && totals[member][output] instanceof DenseMatrix sum) {
                        Products.withoutNegativeZeros(sum);
                    }
                }
            }
            return totals;
        }

        private boolean addsSparseRows(int output, Value[] own) {
            int left = region.operands(outputs[output])[0];
            return isCrossProduct(output) && left < own.length && own[left] instanceof SparseMatrix;
        }

        @Override
        public void run(int chunk, Workspace workspace) {
            int until = Bands.cut(blocks, chunks, chunk + 1);
            for (int block = Bands.cut(blocks, chunks, chunk); block < until; block++) {
                workspace.poll();
                runBlock(chunk, block, workspace);
            }
        }

        private void runBlock(int chunk, int block, Workspace workspace) {
            int top = block * region.blockRows;
            Value[][] registers = cutOut(top, block == blocks - 1 ? rows - top : region.blockRows);
            passes.compute(registers, dots, workspace);
            for (int output = 0; output < outputs.length; output++) {
                if (addsTogether[output]) {
                    int[] operands = region.operands(outputs[output]);
                    Matrix left = (Matrix) registers[0][operands[0]];
                    DenseMatrix sums =
                            together.sum(chunk, output, left.cols(), GroupSums.paddedWidth(inputs.length), workspace);
                    GroupSums.add(left, GroupProducts.vectors(registers, operands[1]), sums, workspace);
                    continue;
                }
                for (int member = 0; member != inputs.length; member++) {
                    gather(chunk, output, registers[member], top, results[member], workspace);
                }
            }
            for (Value[] own : registers) {
                for (int register : kept) {
                    workspace.recycle(own[register]);
                }
            }
        }

        /** The registers of each iteration. What they share is cut once. */
        private Value[][] cutOut(int top, int height) {
            Value[][] registers = new Value[inputs.length][];
            for (int member = 0; member != inputs.length; member++) {
                registers[member] = passes.registers(inputs[member]);
                for (int input : cut) {
                    Matrix whole = (Matrix) inputs[member][input];
                    registers[member][input] = member > 0 && whole.isSameView((Matrix) inputs[0][input])
                            ? registers[0][input]
                            : whole.slice(new Region(top, 0, height, whole.cols()));
                }
            }
            return registers;
        }

        private void gather(int chunk, int output, Value[] registers, int top, BlockResults own, Workspace workspace) {
            if (!isCrossProduct(output)) {
                own.add(chunk, output, top, registers[outputs[output]], workspace);
                return;
            }
            int[] operands = region.operands(outputs[output]);
            Matrix left = (Matrix) registers[operands[0]];
            Matrix right = (Matrix) registers[operands[1]];
            try {
                if (method != Method.CAREFUL) {
                    Products.addLeftTransposed(
                            left, right, own.sum(chunk, output, left.cols(), right.cols(), workspace), workspace);
                } else {
                    own.add(
                            chunk,
                            output,
                            top,
                            Products.multiply(ProductForm.LEFT_TRANSPOSED, left, right, workspace)
                                    .toDense(),
                            workspace);
                }
            } catch (ScriptError e) {
                throw region.outputs.get(output).place(e);
            }
        }
    }
}
