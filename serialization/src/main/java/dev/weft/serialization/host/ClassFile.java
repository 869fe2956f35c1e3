package dev.weft.serialization.host;

import com.dynatrace.hash4j.hashing.Hashing;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The code of one class.
 *
 * @param methods by name and descriptor
 * @param lambdas the methods of its lambdas, by a descriptor that takes what they capture and returns their interface
 */
record ClassFile(Map<String, Code> methods, Map<String, Set<Handle>> lambdas) {
    /**
     * @param hash does not depend on line numbers, nor on the rest of the class
     * @param uses the fields and methods that it uses
     * @param names the classes and strings among its constants
     */
    record Code(long hash, List<Handle> uses, List<String> names) {}

    private static final int MAJOR_VERSION_OFFSET = 6;

    static ClassFile parse(byte[] bytes) {
        // ASM would refuse the version of any JDK that is newer than itself.
        ByteBuffer.wrap(bytes).putShort(MAJOR_VERSION_OFFSET, (short) Opcodes.V17);
        ClassFile file = new ClassFile(new HashMap<>(), new HashMap<>());
        new ClassReader(bytes)
                .accept(
                        new ClassVisitor(Opcodes.ASM9) {
                            @Override
                            public MethodVisitor visitMethod(
                                    int access,
                                    String name,
                                    String descriptor,
                                    @Nullable String signature,
                                    String @Nullable [] exceptions) {
                                ClassWriter alone = new ClassWriter(0);
                                alone.visit(Opcodes.V17, 0, "Alone", null, null, null);
                                MethodVisitor copy = alone.visitMethod(access, name, descriptor, null, null);
                                return new MethodReader(file, name + descriptor, alone, copy);
                            }
                        },
                        ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        return file;
    }

    /** Copies a method to a class of its own, which is what it hashes. */
    private static final class MethodReader extends MethodVisitor {
        private final ClassFile file;
        private final String signature;
        private final ClassWriter alone;
        private final List<Handle> uses = new ArrayList<>();
        private final List<String> names = new ArrayList<>();

        MethodReader(ClassFile file, String signature, ClassWriter alone, MethodVisitor copy) {
            super(Opcodes.ASM9, copy);
            this.file = file;
            this.signature = signature;
            this.alone = alone;
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            super.visitFieldInsn(opcode, owner, name, descriptor);
            int kind = switch (opcode) {
                case Opcodes.GETFIELD -> Opcodes.H_GETFIELD;
                case Opcodes.GETSTATIC -> Opcodes.H_GETSTATIC;
                case Opcodes.PUTFIELD -> Opcodes.H_PUTFIELD;
                default -> Opcodes.H_PUTSTATIC;
            };
            uses.add(new Handle(kind, owner, name, descriptor, false));
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {
            super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
            boolean virtual = opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE;
            uses.add(new Handle(
                    virtual ? Opcodes.H_INVOKEVIRTUAL : Opcodes.H_INVOKESPECIAL, owner, name, descriptor, onInterface));
        }

        @Override
        public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
            super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
            for (Object argument : arguments) {
                if (argument instanceof Handle handle) {
                    uses.add(handle);
                    if (bootstrap.getName().equals("metafactory")) {
                        file.lambdas
                                .computeIfAbsent(descriptor, unused -> new HashSet<>())
                                .add(handle);
                    }
                }
            }
        }

        @Override
        public void visitLdcInsn(Object constant) {
            super.visitLdcInsn(constant);
            if (constant instanceof Type type && type.getSort() == Type.OBJECT) {
                names.add(type.getClassName());
            } else if (constant instanceof String text) {
                names.add(text);
            }
        }

        @Override
        public void visitEnd() {
            super.visitEnd();
            file.methods.put(signature, new Code(Hashing.xxh3_64().hashBytesToLong(alone.toByteArray()), uses, names));
        }
    }
}
