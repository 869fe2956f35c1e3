package dev.weft.serialization.host;

import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;

/** What a serializable lambda tells of itself. */
final class Lambdas {
    private Lambdas() {}

    static SerializedLambda describe(Object lambda) throws ReflectiveOperationException {
        Method describe = lambda.getClass().getDeclaredMethod("writeReplace");
        describe.setAccessible(true);
        return (SerializedLambda) describe.invoke(lambda);
    }

    static List<@Nullable Object> captured(SerializedLambda lambda) {
        return IntStream.range(0, lambda.getCapturedArgCount())
                .<@Nullable Object>mapToObj(lambda::getCapturedArg)
                .toList();
    }

    static Handle method(SerializedLambda lambda) {
        int kind = lambda.getImplMethodKind();
        return new Handle(
                kind,
                lambda.getImplClass(),
                lambda.getImplMethodName(),
                lambda.getImplMethodSignature(),
                kind == Opcodes.H_INVOKEINTERFACE);
    }
}
