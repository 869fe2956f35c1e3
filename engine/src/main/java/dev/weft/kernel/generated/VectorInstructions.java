package dev.weft.kernel.generated;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DLOAD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.SWAP;

import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Operation;
import dev.weft.kernel.operator.TernaryOp;
import dev.weft.kernel.operator.UnaryOp;
import java.util.Map;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** The operations that are single instructions of the Vector API, which defines them as Java does on a double. */
final class VectorInstructions implements Instructions {
    // Generated code reads these, and the JIT takes them for constants.
    static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    static final DoubleVector ZERO = DoubleVector.zero(SPECIES);
    static final DoubleVector ONE = DoubleVector.broadcast(SPECIES, 1.0);

    /** Every vector is cast to this. C2 would otherwise depend on the JDK's profiles to keep it in a register. */
    static final Class<?> EXACT = ZERO.getClass();

    static final int WIDTH = SPECIES.length();

    /** Java 17 on x86 has no instructions for masks of two lanes. */
    private static final boolean HAS_MASKS = WIDTH > 2;

    /** The names are those in {@link VectorOperators}. */
    private static final Map<Operation, String> LANEWISE = Map.of(
            UnaryOp.ABS, "ABS",
            UnaryOp.SQRT, "SQRT",
            BinaryOp.ADD, "ADD",
            BinaryOp.SUBTRACT, "SUB",
            BinaryOp.MULTIPLY, "MUL",
            BinaryOp.DIVIDE, "DIV",
            BinaryOp.MIN, "MIN",
            BinaryOp.MAX, "MAX");

    private static final Map<Operation, String> COMPARISONS = Map.of(
            BinaryOp.LESS, "LT",
            BinaryOp.LESS_EQUAL, "LE",
            BinaryOp.GREATER, "GT",
            BinaryOp.GREATER_EQUAL, "GE",
            BinaryOp.EQUAL, "EQ",
            BinaryOp.NOT_EQUAL, "NE");

    private static final Type VALUE = Type.getType(DoubleVector.class);
    private static final Type OPERAND = Type.getType(Vector.class);
    private static final Type MASK = Type.getType(VectorMask.class);
    private static final Type SPECIES_TYPE = Type.getType(VectorSpecies.class);
    private static final Type UNARY = Type.getType(VectorOperators.Unary.class);
    private static final Type BINARY = Type.getType(VectorOperators.Binary.class);
    private static final Type COMPARISON = Type.getType(VectorOperators.Comparison.class);
    private static final Type ARRAY = Type.getType(double[].class);

    static boolean supports(Operation operation) {
        return LANEWISE.containsKey(operation)
                || (HAS_MASKS && (COMPARISONS.containsKey(operation) || operation instanceof TernaryOp));
    }

    @Override
    public int width() {
        return WIDTH;
    }

    @Override
    public Type valueType() {
        return VALUE;
    }

    @Override
    public void broadcast(MethodVisitor code, int number) {
        constant(code, "SPECIES", SPECIES_TYPE);
        code.visitVarInsn(DLOAD, number);
        call(code, INVOKESTATIC, "broadcast", VALUE, SPECIES_TYPE, Type.DOUBLE_TYPE);
    }

    @Override
    public void load(MethodVisitor code, int array, int index) {
        constant(code, "SPECIES", SPECIES_TYPE);
        code.visitVarInsn(ALOAD, array);
        code.visitVarInsn(ILOAD, index);
        call(code, INVOKESTATIC, "fromArray", VALUE, SPECIES_TYPE, ARRAY, Type.INT_TYPE);
    }

    @Override
    public void store(MethodVisitor code, int value, int array, int index) {
        code.visitVarInsn(ALOAD, value);
        code.visitVarInsn(ALOAD, array);
        code.visitVarInsn(ILOAD, index);
        call(code, INVOKEVIRTUAL, "intoArray", Type.VOID_TYPE, ARRAY, Type.INT_TYPE);
    }

    @Override
    public void apply(MethodVisitor code, Operation operation, int[] operands) {
        if (operation instanceof TernaryOp) {
            select(code, operands[0], operands[1], operands[2]);
        } else if (COMPARISONS.containsKey(operation)) {
            compare(code, requireNonNull(COMPARISONS.get(operation)), operands[0], operands[1]);
        } else {
            lanewise(code, requireNonNull(LANEWISE.get(operation)), operands);
        }
    }

    private static void lanewise(MethodVisitor code, String name, int[] operands) {
        code.visitVarInsn(ALOAD, operands[0]);
        operator(code, name);
        if (operands.length == 1) {
            call(code, INVOKEVIRTUAL, "lanewise", VALUE, UNARY);
        } else {
            code.visitVarInsn(ALOAD, operands[1]);
            call(code, INVOKEVIRTUAL, "lanewise", VALUE, BINARY, OPERAND);
        }
    }

    private static void compare(MethodVisitor code, String name, int left, int right) {
        constant(code, "ZERO", VALUE);
        constant(code, "ONE", VALUE);
        code.visitVarInsn(ALOAD, left);
        operator(code, name);
        code.visitVarInsn(ALOAD, right);
        blendByComparison(code);
    }

    private static void select(MethodVisitor code, int condition, int whenTrue, int whenFalse) {
        code.visitVarInsn(ALOAD, whenTrue);
        code.visitVarInsn(ALOAD, whenFalse);
        code.visitVarInsn(ALOAD, condition);
        operator(code, "EQ");
        constant(code, "ZERO", VALUE);
        blendByComparison(code);
    }

    /** The stack has the values for where it fails and where it holds, and then the comparison. */
    private static void blendByComparison(MethodVisitor code) {
        call(code, INVOKEVIRTUAL, "compare", MASK, COMPARISON, OPERAND);
        call(code, INVOKEVIRTUAL, "blend", VALUE, OPERAND, MASK);
    }

    private static void operator(MethodVisitor code, String name) {
        try {
            String type =
                    Type.getDescriptor(VectorOperators.class.getField(name).getType());
            code.visitFieldInsn(GETSTATIC, Type.getInternalName(VectorOperators.class), name, type);
        } catch (NoSuchFieldException e) {
            throw new LinkageError("the Vector API has no " + name, e);
        }
    }

    private static void constant(MethodVisitor code, String name, Type type) {
        code.visitFieldInsn(GETSTATIC, Type.getInternalName(VectorInstructions.class), name, type.getDescriptor());
    }

    private static void call(MethodVisitor code, int opcode, String name, Type result, Type... parameters) {
        code.visitMethodInsn(
                opcode, VALUE.getInternalName(), name, Type.getMethodDescriptor(result, parameters), false);
        if (result.equals(VALUE)) {
            constant(code, "EXACT", Type.getType(Class.class));
            code.visitInsn(SWAP);
            code.visitMethodInsn(
                    INVOKEVIRTUAL, "java/lang/Class", "cast", "(Ljava/lang/Object;)Ljava/lang/Object;", false);
            code.visitTypeInsn(CHECKCAST, VALUE.getInternalName());
        }
    }
}
