package dev.weft.exec.codegen;

import dev.weft.exec.step.SymbolTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The method that a loop is being compiled into: its instructions, its locals, and what they refer to by position. */
final class Assembler {
    static final int LINKAGE = 1;
    static final int TABLE = 2;
    static final int CURSOR = 3;

    /** The site of the operation that is running, for an error to be placed at. */
    static final int SITE = 4;

    /** Counts down the iterations until the next poll. */
    static final int FUEL = 5;

    /** Counts down the polls until the code returns early. */
    static final int POLLS_LEFT = 6;

    /** The site of the inner {@code parfor} whose iteration is running, or -1, and the long that is its variable. */
    static final int PARFOR = 7;

    static final int PARFOR_VALUE = 8;

    /** The locals of one number. The double is always valid; the long is for an int or a boolean. */
    record Unboxed(int tag, int whole, int real) {}

    final MethodVisitor code;
    final List<String> variables = new ArrayList<>();
    final List<Object> sites = new ArrayList<>();

    private final Map<String, Unboxed> numbers = new HashMap<>();
    private final Map<String, Integer> matrices = new LinkedHashMap<>();
    private int nextLocal = PARFOR_VALUE + 2;

    Assembler(MethodVisitor code) {
        this.code = code;
    }

    int newLocal(Type type) {
        nextLocal += type.getSize();
        return nextLocal - type.getSize();
    }

    Unboxed newNumber() {
        return new Unboxed(newLocal(Type.INT_TYPE), newLocal(Type.LONG_TYPE), newLocal(Type.DOUBLE_TYPE));
    }

    Unboxed number(String variable) {
        return numbers.computeIfAbsent(variable, name -> newNumber());
    }

    /** The local that holds a matrix variable's {@link CellAccess}. */
    int matrix(String variable) {
        return matrices.computeIfAbsent(variable, name -> newLocal(Type.getType(CellAccess.class)));
    }

    Set<String> matrices() {
        return matrices.keySet();
    }

    void op(int opcode) {
        code.visitInsn(opcode);
    }

    void local(int opcode, int index) {
        code.visitVarInsn(opcode, index);
    }

    void push(Object constant) {
        code.visitLdcInsn(constant);
    }

    void jump(int opcode, Label target) {
        code.visitJumpInsn(opcode, target);
    }

    void mark(Label label) {
        code.visitLabel(label);
    }

    void pushSite(Object site) {
        sites.add(site);
        push(sites.size() - 1);
    }

    /** Says where any error of the next operation belongs. */
    void enter(Object site) {
        pushSite(site);
        local(Opcodes.ISTORE, SITE);
    }

    /** Starts a call of the {@link Linkage} that takes the table first. */
    void pushLinkage() {
        local(Opcodes.ALOAD, LINKAGE);
        local(Opcodes.ALOAD, TABLE);
    }

    void pushLinkage(String variable) {
        pushLinkage();
        if (!variables.contains(variable)) {
            variables.add(variable);
        }
        push(variables.indexOf(variable));
    }

    /** @param rest the descriptor from the argument after the table on */
    void callLinkage(String method, String rest) {
        call(Linkage.class, method, "(" + Type.getDescriptor(SymbolTable.class) + rest);
    }

    void call(Class<?> owner, String method, String descriptor) {
        code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, Type.getInternalName(owner), method, descriptor, false);
    }

    void pushConstant(Enum<?> constant) {
        Type type = Type.getType(constant.getDeclaringClass());
        code.visitFieldInsn(Opcodes.GETSTATIC, type.getInternalName(), constant.name(), type.getDescriptor());
    }

    void callStatic(Class<?> owner, String method, String descriptor) {
        code.visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(owner), method, descriptor, false);
    }

    void push(Unboxed number) {
        local(Opcodes.ILOAD, number.tag);
        local(Opcodes.LLOAD, number.whole);
        local(Opcodes.DLOAD, number.real);
    }

    /** Takes a long for an int, an int for a boolean, and otherwise a double. */
    void store(NumberKind kind, Unboxed into) {
        if (kind == NumberKind.BOOLEAN) {
            op(Opcodes.I2L);
        }
        if (kind == NumberKind.INT || kind == NumberKind.BOOLEAN) {
            op(Opcodes.DUP2);
            local(Opcodes.LSTORE, into.whole);
            op(Opcodes.L2D);
        } else {
            op(Opcodes.LCONST_0);
            local(Opcodes.LSTORE, into.whole);
        }
        local(Opcodes.DSTORE, into.real);
        op(Opcodes.ICONST_0 + kind.ordinal());
        local(Opcodes.ISTORE, into.tag);
    }

    void copy(Unboxed from, Unboxed into) {
        push(from);
        local(Opcodes.DSTORE, into.real);
        local(Opcodes.LSTORE, into.whole);
        local(Opcodes.ISTORE, into.tag);
    }
}
