package dev.weft.kernel.strip;

import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Operation;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.kernel.strip.StripProgram.Role;
import org.jspecify.annotations.Nullable;

/** One thread's programs for operations that are not part of a chain, planned when first needed. */
@SuppressWarnings("EnumOrdinal") // The positions never leave this class.
public final class SingleSteps {
    private static final int ROLES = Role.values().length;
    private static final int ROLE_COMBINATIONS = ROLES * ROLES * ROLES;
    private static final int FIRST_BINARY = UnaryOp.values().length;
    private static final int SELECT = FIRST_BINARY + BinaryOp.values().length;

    private final @Nullable StripProgram[] programs = new StripProgram[(SELECT + 1) * ROLE_COMBINATIONS];

    /** The program reads the operands in order, from register 0. */
    public StripProgram programFor(Operation operation, Value[] operands, Shape result) {
        int key = 0;
        for (Value operand : operands) {
            key = key * ROLES + roleOf(operand, result).ordinal();
        }
        key += ROLE_COMBINATIONS * kindOf(operation);
        StripProgram program = programs[key];
        if (program == null) {
            Role[] roles = new Role[operands.length + 1];
            Operator[] inputs = new Operator[operands.length];
            for (int i = 0; i < operands.length; i++) {
                inputs[i] = Operator.input();
                roles[i] = roleOf(operands[i], result);
            }
            roles[operands.length] = Role.FUSED;
            program = StripPlanner.plan(FusedRegion.of(Operator.of(operation, inputs)), roles);
            programs[key] = program;
        }
        return program;
    }

    private static Role roleOf(Value operand, Shape result) {
        return Role.of(operand instanceof Matrix matrix ? Shape.of(matrix) : null, result);
    }

    private static int kindOf(Operation operation) {
        return operation instanceof UnaryOp unary
                ? unary.ordinal()
                : operation instanceof BinaryOp binary ? FIRST_BINARY + binary.ordinal() : SELECT;
    }
}
