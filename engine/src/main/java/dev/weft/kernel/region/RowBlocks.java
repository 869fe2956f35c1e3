package dev.weft.kernel.region;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.Bands;
import dev.weft.kernel.CellTests;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.algebra.Products;
import dev.weft.kernel.cellwise.Cells;
import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.graph.RegionKernel;
import dev.weft.kernel.graph.RowRole;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.runtime.ScriptError;
import java.util.ArrayList;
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
        int blocks = Math.max(1, ((Matrix) inputs[cut[0]]).rows() / region.blockRows);
        List<Value> results;
        try {
            results = new Traversal(inputs, blocks, /* addsInPlace= */ true).run(workspace);
            if (!hasFiniteProducts(results)) {
                results = new Traversal(inputs, blocks, /* addsInPlace= */ false).run(workspace);
            }
        } catch (ScriptError aboutABlock) {
            // As one block it fails with the shapes that the script has.
            results = new Traversal(inputs, 1, /* addsInPlace= */ false).run(workspace);
        }
        return FusedRegion.pack(results);
    }

    private boolean isCrossProduct(int output) {
        return region.outputs.get(output).operation == ProductForm.LEFT_TRANSPOSED;
    }

    private boolean hasFiniteProducts(List<Value> results) {
        for (int output = 0; output < outputs.length; output++) {
            if (isCrossProduct(output) && !CellTests.areFinite((Matrix) results.get(output))) {
                return false;
            }
        }
        return true;
    }

    /** One way through the rows. */
    private final class Traversal implements Workspace.ChunkBody {
        private final Value[] inputs;
        private final int rows;
        private final int blocks;

        /** Quicker for a cross product, but a zero factor then does not hide a NaN or an infinity. */
        private final boolean addsInPlace;

        private final @Nullable DenseMatrix[] stacks = new DenseMatrix[outputs.length];

        /** By chunk and output. */
        private final @Nullable Value[][] partials;

        Traversal(Value[] inputs, int blocks, boolean addsInPlace) {
            Matrix first = (Matrix) inputs[cut[0]];
            this.inputs = inputs;
            this.rows = first.rows();
            this.blocks = blocks;
            this.addsInPlace = addsInPlace;
            long affordable = first.bytes() / Double.BYTES / (CELLS_PER_PARTIAL_CELL * (first.cols() + 1L));
            int chunks =
                    (int) Math.max(1, Math.min(affordable, Math.min(MOST_CHUNKS, blocks / LEAST_BLOCKS_PER_CHUNK)));
            this.partials = new Value[chunks][outputs.length];
        }

        List<Value> run(Workspace workspace) {
            workspace.forEachChunk(partials.length, this);
            List<Value> results = new ArrayList<>();
            for (int output = 0; output < outputs.length; output++) {
                Value total = stacks[output] != null ? stacks[output] : requireNonNull(partials[0][output]);
                for (int chunk = 1; chunk < partials.length && stacks[output] == null; chunk++) {
                    Value partial = requireNonNull(partials[chunk][output]);
                    total = combine(output, total, partial, workspace);
                    workspace.recycle(partial);
                }
                results.add(total);
            }
            return results;
        }

        @Override
        public void run(int chunk, Workspace workspace) {
            Value[] block = inputs.clone();
            int until = Bands.cut(blocks, partials.length, chunk + 1);
            for (int next = Bands.cut(blocks, partials.length, chunk); next < until; next++) {
                workspace.poll();
                int top = next * region.blockRows;
                int height = next == blocks - 1 ? rows - top : region.blockRows;
                for (int input : cut) {
                    Matrix whole = (Matrix) inputs[input];
                    block[input] = whole.slice(new Region(top, 0, height, whole.cols()));
                }
                Value[] registers = passes.compute(block, inputs, workspace);
                for (int output = 0; output < outputs.length; output++) {
                    partials[chunk][output] = gather(output, registers, top, partials[chunk][output], workspace);
                }
                for (int register : kept) {
                    workspace.recycle(registers[register]);
                }
            }
        }

        /** Takes in one block's value of an output, and returns the chunk's partial result. */
        private @Nullable Value gather(
                int output, Value[] registers, int top, @Nullable Value partial, Workspace workspace) {
            if (isCrossProduct(output)) {
                int[] operands = region.operands(outputs[output]);
                try {
                    return addProduct(
                            output,
                            (Matrix) registers[operands[0]],
                            (Matrix) registers[operands[1]],
                            partial,
                            workspace);
                } catch (ScriptError e) {
                    throw region.outputs.get(output).place(e);
                }
            }
            Value value = registers[outputs[output]];
            if (combiners[output] == null) {
                stack(output, ((Matrix) value).cols(), workspace).assign(top, 0, (Matrix) value);
                return null;
            }
            if (partial == null) {
                return value instanceof Matrix matrix ? matrix.copy() : value;
            }
            return combine(output, partial, value, workspace);
        }

        private Value addProduct(int output, Matrix left, Matrix right, @Nullable Value partial, Workspace workspace) {
            if (!addsInPlace) {
                Matrix product = Products.multiply(ProductForm.LEFT_TRANSPOSED, left, right, workspace)
                        .toDense();
                return partial == null ? product : combine(output, partial, product, workspace);
            }
            DenseMatrix sum = (DenseMatrix) partial;
            if (sum == null) {
                sum = workspace.takeMatrix(left.cols(), right.cols());
                sum.fill(0);
            }
            Products.addLeftTransposed(left, right, sum, workspace);
            return sum;
        }

        private synchronized DenseMatrix stack(int output, int cols, Workspace workspace) {
            DenseMatrix stack = stacks[output];
            if (stack == null) {
                stack = workspace.takeMatrix(rows, cols);
                stacks[output] = stack;
            }
            return stack;
        }

        private Value combine(int output, Value total, Value partial, Workspace workspace) {
            Value combined = Cells.binary(requireNonNull(combiners[output]), total, partial, workspace);
            workspace.recycle(total);
            return combined;
        }
    }
}
