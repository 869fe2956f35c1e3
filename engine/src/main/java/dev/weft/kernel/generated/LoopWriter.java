package dev.weft.kernel.generated;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SIPUSH;
import static org.objectweb.asm.Opcodes.V17;

import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Writes a method of {@link FormulaLoop.Code}: a loop over rows around one over columns, with each term in a local. */
final class LoopWriter {
    private static final String OBJECT = Type.getInternalName(Object.class);
    private static final Type OPERANDS_TYPE = Type.getType(LoopOperands.class);

    // The method's arguments.
    private static final int OPERANDS = 1;
    private static final int ROWS = 2;
    private static final int FROM = 3;
    private static final int TO = 4;

    /**
     * C2 inlines no method with more bytes than this ({@code FreqInlineSize}). Inside a caller, a loop would be compiled
     * a second time, and might be too deep for the Vector API to be inlined in turn.
     */
    private static final int LARGEST_INLINED_BYTES = 325;

    /** The counter is a local variable. */
    private record Loop(int counter, Label test, Label end) {}

    private final CellFormula formula;
    private final Instructions instructions;
    private final MethodVisitor code;

    // Local variables, by block and by term.
    private final int[] arrays;
    private final int[] rowStarts;
    private final int[] values;
    private int nextLocal = TO + 1;

    private LoopWriter(ClassWriter owner, String name, CellFormula formula, Instructions instructions) {
        this.formula = formula;
        this.instructions = instructions;
        String descriptor =
                Type.getMethodDescriptor(Type.VOID_TYPE, OPERANDS_TYPE, Type.INT_TYPE, Type.INT_TYPE, Type.INT_TYPE);
        this.code = owner.visitMethod(ACC_PUBLIC, name, descriptor, null, null);
        this.arrays = new int[formula.blocks()];
        this.rowStarts = new int[formula.blocks()];
        this.values = new int[formula.terms().size()];
    }

    static byte[] classFor(CellFormula formula) {
        ClassWriter owner = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        String[] interfaces = {Type.getInternalName(FormulaLoop.Code.class)};
        String name = Type.getInternalName(FormulaLoop.class) + "$Generated";
        owner.visit(V17, ACC_PUBLIC | ACC_FINAL, name, null, OBJECT, interfaces);
        MethodVisitor constructor = owner.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        constructor.visitVarInsn(ALOAD, 0);
        constructor.visitMethodInsn(INVOKESPECIAL, OBJECT, "<init>", "()V", false);
        constructor.visitInsn(RETURN);
        constructor.visitMaxs(0, 0);
        new LoopWriter(owner, "vectors", formula, new VectorInstructions()).write();
        new LoopWriter(owner, "cells", formula, new ScalarInstructions()).write();
        return owner.toByteArray();
    }

    private void write() {
        readOperands();
        code.visitInsn(ICONST_0);
        Loop rows = beginLoop(ROWS);
        findRowStarts(rows.counter());
        code.visitVarInsn(ILOAD, FROM);
        Loop cols = beginLoop(TO);
        compute(cols.counter());
        endLoop(cols, instructions.width());
        endLoop(rows, 1);
        for (int bytes = rows.end().getOffset(); bytes <= LARGEST_INLINED_BYTES; bytes++) {
            code.visitInsn(NOP);
        }
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
    }

    private void readOperands() {
        for (int block = 0; block < arrays.length; block++) {
            pushOperand("arrays", double[].class, block);
            arrays[block] = keep(Type.getType(double[].class));
        }
        for (int i = 0; i < values.length; i++) {
            if (formula.terms().get(i) instanceof CellFormula.Parameter parameter) {
                pushOperand("parameters", double.class, parameter.index());
                instructions.broadcast(code, keep(Type.DOUBLE_TYPE));
                values[i] = keep(instructions.valueType());
            }
        }
    }

    private void findRowStarts(int row) {
        for (int block = 0; block < arrays.length; block++) {
            pushOperand("offsets", int.class, block);
            pushOperand("strides", int.class, block);
            code.visitVarInsn(ILOAD, row);
            code.visitInsn(IMUL);
            code.visitInsn(IADD);
            rowStarts[block] = keep(Type.INT_TYPE);
        }
    }

    private void compute(int col) {
        for (int i = 0; i < values.length; i++) {
            CellFormula.Term term = formula.terms().get(i);
            if (term instanceof CellFormula.Cell cell) {
                instructions.load(code, arrays[cell.block()], index(cell.block(), col));
                values[i] = keep(instructions.valueType());
            } else if (term instanceof CellFormula.Application application) {
                instructions.apply(code, application.operation(), localsOf(application.operands()));
                values[i] = keep(instructions.valueType());
            }
        }
        int block = formula.inputs();
        for (int result : formula.results()) {
            instructions.store(code, values[result], arrays[block], index(block, col));
            block++;
        }
    }

    private int[] localsOf(List<Integer> terms) {
        int[] locals = new int[terms.size()];
        for (int i = 0; i < locals.length; i++) {
            locals[i] = values[terms.get(i)];
        }
        return locals;
    }

    private int index(int block, int col) {
        code.visitVarInsn(ILOAD, rowStarts[block]);
        code.visitVarInsn(ILOAD, col);
        code.visitInsn(IADD);
        return keep(Type.INT_TYPE);
    }

    /** Counts from the number on the stack until a local variable. */
    private Loop beginLoop(int limit) {
        Loop loop = new Loop(keep(Type.INT_TYPE), new Label(), new Label());
        code.visitLabel(loop.test());
        code.visitVarInsn(ILOAD, loop.counter());
        code.visitVarInsn(ILOAD, limit);
        code.visitJumpInsn(IF_ICMPGE, loop.end());
        return loop;
    }

    private void endLoop(Loop loop, int step) {
        code.visitIincInsn(loop.counter(), step);
        code.visitJumpInsn(GOTO, loop.test());
        code.visitLabel(loop.end());
    }

    /** Pushes an element of one of the operands' arrays. */
    private void pushOperand(String field, Class<?> element, int index) {
        code.visitVarInsn(ALOAD, OPERANDS);
        code.visitFieldInsn(GETFIELD, OPERANDS_TYPE.getInternalName(), field, Type.getDescriptor(element.arrayType()));
        code.visitIntInsn(SIPUSH, index);
        code.visitInsn(Type.getType(element).getOpcode(IALOAD));
    }

    /** Moves the top of the stack into a new local variable. */
    private int keep(Type type) {
        int local = nextLocal;
        nextLocal += type.getSize();
        code.visitVarInsn(type.getOpcode(ISTORE), local);
        return local;
    }
}
