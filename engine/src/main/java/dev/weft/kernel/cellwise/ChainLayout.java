package dev.weft.kernel.cellwise;

import static java.util.Objects.requireNonNull;

import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.strip.StripPlanner;
import dev.weft.kernel.strip.StripProgram;
import dev.weft.kernel.strip.StripProgram.Role;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How a chain runs on inputs of certain shapes: which steps are computed once beforehand, and which strip by strip. */
final class ChainLayout {
    final Shape shape;
    final StripProgram program;

    /** The registers of the steps on scalars or on vectors that are smaller than the result, in order. */
    final int[] beforehand;

    final boolean weighsSums;

    /** By register; null for a scalar. */
    private final @Nullable Shape[] shapes;

    private final Role[] roles;

    /** By register; only an input can be. */
    private final boolean[] sparse;

    private ChainLayout(
            FusedRegion chain,
            @Nullable Shape[] shapes,
            Role[] roles,
            boolean[] sparse,
            @Nullable ChainLayout previous) {
        this.sparse = sparse;
        this.shape = requireNonNull(shapes[shapes.length - 1]);
        this.shapes = shapes;
        this.roles = roles;
        this.program = previous != null && Arrays.equals(previous.roles, roles)
                ? previous.program
                : StripPlanner.plan(chain, roles);
        int[] registers = new int[roles.length];
        int count = 0;
        for (int register = chain.inputs.size(); register < roles.length; register++) {
            if (roles[register] != Role.FUSED) {
                registers[count++] = register;
            }
        }
        this.weighsSums = WeightedSums.serves(chain, shapes);
        this.beforehand = Arrays.copyOf(registers, count);
    }

    /** Null unless the inputs are numbers and matrices that fit together, and every step that gives cells is dense. */
    static @Nullable ChainLayout of(FusedRegion chain, Value[] inputs, @Nullable ChainLayout previous) {
        boolean hasMatrix = false;
        boolean[] sparse = new boolean[chain.registers()];
        for (int i = 0; i < chain.inputs.size(); i++) {
            sparse[i] = inputs[i] instanceof SparseMatrix;
            if (inputs[i] instanceof DenseMatrix) {
                hasMatrix = true;
            } else if (!sparse[i] && !isNumber(inputs[i])) {
                return null;
            }
        }
        @Nullable Shape[] shapes = hasMatrix ? shapesOf(chain, inputs) : null;
        Shape result = shapes == null ? null : shapes[shapes.length - 1];
        if (shapes == null || result == null || result.cells() == 0) {
            return null;
        }
        Role[] roles = new Role[shapes.length];
        for (int register = 0; register < roles.length; register++) {
            Shape shape = shapes[register];
            boolean isStep = register >= chain.inputs.size();
            roles[register] = isStep && shape != null && shape.is(result) ? Role.FUSED : Role.of(shape, result);
            if (isStep && mayStaySparse(chain.member(register), chain.operands(register), shapes, sparse)) {
                return null;
            }
            if (isStep && roles[register] != Role.FUSED && readsFused(chain.operands(register), roles)) {
                return null;
            }
        }
        return new ChainLayout(chain, shapes, roles, sparse, previous);
    }

    boolean fits(Value[] inputs, int count) {
        for (int i = 0; i < count; i++) {
            Shape expected = shapes[i];
            boolean fits = expected == null
                    ? isNumber(inputs[i])
                    : inputs[i] instanceof DenseMatrix matrix
                            ? !sparse[i] && expected.is(matrix.rows(), matrix.cols())
                            : sparse[i]
                                    && inputs[i] instanceof SparseMatrix term
                                    && expected.is(term.rows(), term.cols());
            if (!fits) {
                return false;
            }
        }
        return true;
    }

    private static boolean isNumber(Value value) {
        return value instanceof DoubleValue || value instanceof IntValue || value instanceof BooleanValue;
    }

    private static boolean mayStaySparse(Operator step, int[] operands, @Nullable Shape[] shapes, boolean[] sparse) {
        if (step.operation instanceof BinaryOp op
                && op.isSumOrDifference()
                && sparse[operands[0]] != sparse[operands[1]]) {
            Shape left = shapes[operands[0]];
            Shape right = shapes[operands[1]];
            return left == null || right == null || !left.is(right);
        }
        for (int operand : operands) {
            if (sparse[operand]) {
                return true;
            }
        }
        return false;
    }

    private static boolean readsFused(int[] operands, Role[] roles) {
        for (int operand : operands) {
            if (roles[operand] == Role.FUSED) {
                return true;
            }
        }
        return false;
    }

    /** Null if some step would fail, or is an outer comparison, which might give a sparse matrix. */
    private static @Nullable Shape @Nullable [] shapesOf(FusedRegion chain, Value[] inputs) {
        @Nullable Shape[] shapes = new Shape[chain.registers() - (chain.last().isCellWise() ? 0 : 1)];
        for (int i = 0; i < chain.inputs.size(); i++) {
            shapes[i] = inputs[i] instanceof Matrix matrix ? Shape.of(matrix) : null;
        }
        for (int register = chain.inputs.size(); register < shapes.length; register++) {
            for (int operand : chain.operands(register)) {
                Shape left = shapes[register];
                Shape right = shapes[operand];
                if (left == null) {
                    shapes[register] = right;
                } else if (right != null && chain.rows == FusedRegion.Rows.ITERATIONS) {
                    shapes[register] =
                            new Shape(Math.max(left.rows(), right.rows()), Math.max(left.cols(), right.cols()));
                } else if (right != null && !right.is(left)) {
                    Shape result = left.broadcast(right);
                    if (result == null
                            || !(chain.member(register).operation instanceof BinaryOp op)
                            || OuterComparison.applies(op, left, result)) {
                        return null;
                    }
                    shapes[register] = result;
                }
            }
        }
        return shapes;
    }
}
