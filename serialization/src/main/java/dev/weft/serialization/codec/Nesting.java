package dev.weft.serialization.codec;

import dev.weft.runtime.threads.ThreadBudget;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows how deep a message nests. A deep one moves to a thread with a script's stack, so any thread may code it. */
final class Nesting {
    /** Above what the parser lets through: a statement or an operator takes two levels or three. */
    static final int DEEPEST = 200_000;

    private static final int DEEPEST_ON_ANY_STACK = 128;

    private int depth;

    <T extends @Nullable Object> T deeper(Supplier<T> work) {
        if (depth == DEEPEST) {
            throw new WireException("the message nests more than " + DEEPEST + " levels deep");
        }
        T result = ++depth == DEEPEST_ON_ANY_STACK ? onDeepStack(work) : work.get();
        depth--;
        return result;
    }

    private static <T extends @Nullable Object> T onDeepStack(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(
                            work, task -> ThreadBudget.newThread(task).start())
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error fatal) {
                throw fatal;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
