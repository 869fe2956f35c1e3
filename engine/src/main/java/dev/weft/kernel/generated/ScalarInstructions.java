package dev.weft.kernel.generated;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.DALOAD;
import static org.objectweb.asm.Opcodes.DASTORE;
import static org.objectweb.asm.Opcodes.DLOAD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import dev.weft.kernel.operator.Operation;
import dev.weft.kernel.operator.TernaryOp;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** One cell at a time, for those that do not fill a vector. It calls the entries of the operator table. */
final class ScalarInstructions implements Instructions {
    static double select(double condition, double whenTrue, double whenFalse) {
        return condition != 0 ? whenTrue : whenFalse;
    }

    @Override
    public int width() {
        return 1;
    }

    @Override
    public Type valueType() {
        return Type.DOUBLE_TYPE;
    }

    @Override
    public void broadcast(MethodVisitor code, int number) {
        code.visitVarInsn(DLOAD, number);
    }

    @Override
    public void load(MethodVisitor code, int array, int index) {
        code.visitVarInsn(ALOAD, array);
        code.visitVarInsn(ILOAD, index);
        code.visitInsn(DALOAD);
    }

    @Override
    public void store(MethodVisitor code, int value, int array, int index) {
        code.visitVarInsn(ALOAD, array);
        code.visitVarInsn(ILOAD, index);
        code.visitVarInsn(DLOAD, value);
        code.visitInsn(DASTORE);
    }

    @Override
    public void apply(MethodVisitor code, Operation operation, int[] operands) {
        if (operation instanceof TernaryOp) {
            push(code, operands);
            code.visitMethodInsn(INVOKESTATIC, Type.getInternalName(getClass()), "select", "(DDD)D", false);
            return;
        }
        Enum<?> entry = (Enum<?>) operation;
        Type table = Type.getType(entry.getDeclaringClass());
        code.visitFieldInsn(GETSTATIC, table.getInternalName(), entry.name(), table.getDescriptor());
        push(code, operands);
        code.visitMethodInsn(
                INVOKEVIRTUAL, table.getInternalName(), "apply", operands.length == 1 ? "(D)D" : "(DD)D", false);
    }

    private static void push(MethodVisitor code, int[] operands) {
        for (int operand : operands) {
            code.visitVarInsn(DLOAD, operand);
        }
    }
}
