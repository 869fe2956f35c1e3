package dev.weft.serialization.codec;

import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import dev.weft.runtime.threads.Cancellation;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An exception as plain data. Those to which the engine gives a meaning come back as themselves. */
sealed interface Thrown {
    int MOST_CAUSES = 16;
    int MOST_CALLS = 256;

    Throwable revive();

    static Thrown of(Throwable thrown) {
        return of(thrown, MOST_CAUSES);
    }

    private static Thrown of(Throwable thrown, int causes) {
        if (thrown instanceof ScriptError error) {
            return new InScript(
                    error.kind(), String.valueOf(error.getMessage()), error.advice(), error.span(), error.notes());
        }
        if (thrown instanceof Cancellation.Cancelled) {
            return Limit.CANCELLED;
        }
        if (thrown instanceof StackOverflowError) {
            return Limit.STACK;
        }
        if (thrown instanceof OutOfMemoryError) {
            return Limit.MEMORY;
        }
        List<Call> calls = Arrays.stream(thrown.getStackTrace())
                .limit(MOST_CALLS)
                .map(call ->
                        new Call(call.getClassName(), call.getMethodName(), call.getFileName(), call.getLineNumber()))
                .toList();
        return new Other(
                thrown instanceof RemoteFailure remote
                        ? remote.className()
                        : thrown.getClass().getName(),
                thrown.getMessage(),
                calls,
                thrown.getCause() == null || causes == 0 ? null : of(thrown.getCause(), causes - 1));
    }

    record InScript(
            ScriptError.Kind kind,
            String problem,
            String advice,
            @Nullable Span span,
            List<ScriptError.Note> notes) implements Thrown {
        @Override
        public Throwable revive() {
            return new ScriptError(problem, advice).ofKind(kind).restore(span, notes);
        }
    }

    enum Limit implements Thrown {
        CANCELLED,
        STACK,
        MEMORY;

        @Override
        public Throwable revive() {
            return switch (this) {
                case CANCELLED -> new Cancellation.Cancelled();
                case STACK -> new StackOverflowError();
                case MEMORY -> new OutOfMemoryError("on a remote worker");
            };
        }
    }

    record Call(String className, String method, @Nullable String file, int line) {}

    record Other(
            String className,
            @Nullable String message,
            List<Call> calls,
            @Nullable Thrown cause) implements Thrown {
        @Override
        public Throwable revive() {
            RemoteFailure failure = new RemoteFailure(className, message, cause == null ? null : cause.revive());
            failure.setStackTrace(calls.stream()
                    .map(call -> new StackTraceElement(call.className(), call.method(), call.file(), call.line()))
                    .toArray(StackTraceElement[]::new));
            return failure;
        }
    }
}
