package dev.weft.kernel.generated;

import dev.weft.kernel.operator.Operation;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** The bytecode for a formula's terms, on values of one width. */
interface Instructions {
    /** The cells in a value. */
    int width();

    Type valueType();

    /** Pushes the value that has the double of a local variable in every lane. */
    void broadcast(MethodVisitor code, int number);

    /** Pushes the value at an index of an array; both are local variables. */
    void load(MethodVisitor code, int array, int index);

    /** All three are local variables. */
    void store(MethodVisitor code, int value, int array, int index);

    /** Pushes the result of an operation on local variables. */
    void apply(MethodVisitor code, Operation operation, int[] operands);
}
