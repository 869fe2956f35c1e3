package dev.weft.cli.startup;

import java.io.IOException;
import java.lang.invoke.CallSite;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Changes the launcher's private copy of the jar so that the actor system starts sooner: by 40 ms for a small loop that
 * waits for it (363 against 406 ms), and by 130 ms for one in the cluster mode.
 */
public final class JarTuner {
    private JarTuner() {}

    /** Takes the path of the jar. */
    public static void main(String[] args) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]))) {
            stripComments(jar.getPath("reference.conf"));
            for (Path file : classFiles(jar.getPath("org/apache/pekko"))) {
                makeLambdasArchivable(file);
            }
            for (String library : List.of("picocli", "org/objectweb/asm")) {
                for (Path file : classFiles(jar.getPath(library))) {
                    addStackMaps(file);
                }
            }
        }
    }

    private static List<Path> classFiles(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(path -> path.toString().endsWith(".class")).toList();
        }
    }

    /** A class that was compiled for Java 5 has none, so it is verified at each start and not once for the archive. */
    private static void addStackMaps(Path classFile) throws IOException {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        new ClassReader(Files.readAllBytes(classFile)).accept(new ForJava8(writer), 0);
        Files.write(classFile, writer.toByteArray());
    }

    /** Pekko parses its defaults at each start, and four fifths of them are comments and indentation. */
    private static void stripComments(Path defaults) throws IOException {
        List<String> lines = Files.readAllLines(defaults).stream()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .toList();
        Files.write(defaults, lines);
    }

    /**
     * Scala makes every lambda serialisable, and the JVM generates the class of such a one at each start, where it takes
     * others from the class-data archive. Weft has Pekko serialise no lambda.
     */
    private static void makeLambdasArchivable(Path classFile) throws IOException {
        ClassReader reader = new ClassReader(Files.readAllBytes(classFile));
        ClassWriter writer = new ClassWriter(reader, 0);
        PlainLambdas lambdas = new PlainLambdas(writer);
        reader.accept(lambdas, 0);
        if (lambdas.changed) {
            Files.write(classFile, writer.toByteArray());
        }
    }

    private static final class ForJava8 extends ClassVisitor {
        ForJava8(ClassVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visit(
                int version, int access, String name, @Nullable String signature, String parent, String[] interfaces) {
            super.visit(Math.max(version, Opcodes.V1_8), access, name, signature, parent, interfaces);
        }
    }

    private static final class PlainLambdas extends ClassVisitor {
        /** Both factories take the two method types and the body first. The flags follow. */
        private static final int FLAGS_AT = 3;

        private static final Handle PLAIN_FACTORY = new Handle(
                Opcodes.H_INVOKESTATIC,
                "java/lang/invoke/LambdaMetafactory",
                "metafactory",
                MethodType.methodType(
                                CallSite.class,
                                MethodHandles.Lookup.class,
                                String.class,
                                MethodType.class,
                                MethodType.class,
                                MethodHandle.class,
                                MethodType.class)
                        .toMethodDescriptorString(),
                false);

        boolean changed;

        PlainLambdas(ClassVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, @Nullable String signature, String @Nullable [] thrown) {
            return new MethodVisitor(api, super.visitMethod(access, name, descriptor, signature, thrown)) {
                @Override
                public void visitInvokeDynamicInsn(String method, String type, Handle factory, Object... arguments) {
                    if (factory.getName().equals("altMetafactory") && needsNothingElse(type, arguments)) {
                        changed = true;
                        super.visitInvokeDynamicInsn(method, type, PLAIN_FACTORY, Arrays.copyOf(arguments, FLAGS_AT));
                    } else {
                        super.visitInvokeDynamicInsn(method, type, factory, arguments);
                    }
                }
            };
        }

        /** Scala also asks for a bridge with a function's exact types, which no call through its interface can reach. */
        private static boolean needsNothingElse(String type, Object[] arguments) {
            int flags = (Integer) arguments[FLAGS_AT];
            int ignored = LambdaMetafactory.FLAG_SERIALIZABLE
                    | (type.contains(")Lscala/Function") ? LambdaMetafactory.FLAG_BRIDGES : 0);
            return (flags & ~ignored) == 0;
        }
    }
}
