package dev.weft.internal.job;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/**
 * Runs the pieces of one job with its caller's class loader, its MDC and whatever the host's carriers bring.
 *
 * @param snapshots each enters a part of that, and gives what leaves it again
 * @param onFailure hears what a carrier throws; the work runs all the same
 */
public record JobContext(List<Supplier<AutoCloseable>> snapshots, Consumer<Throwable> onFailure) implements Executor {
    public static Supplier<AutoCloseable> ofThisThread() {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        Map<String, String> mdc = MDC.getCopyOfContextMap();
        return () -> {
            ClassLoader ownLoader = Thread.currentThread().getContextClassLoader();
            Map<String, String> ownMdc = MDC.getCopyOfContextMap();
            install(loader, mdc);
            return () -> install(ownLoader, ownMdc);
        };
    }

    private static void install(@Nullable ClassLoader loader, @Nullable Map<String, String> mdc) {
        Thread.currentThread().setContextClassLoader(loader);
        if (mdc == null) {
            MDC.clear();
        } else {
            MDC.setContextMap(mdc);
        }
    }

    @Override
    public void execute(Runnable work) {
        Deque<AutoCloseable> entered = new ArrayDeque<>(snapshots.size());
        for (Supplier<AutoCloseable> snapshot : snapshots) {
            guarded(() -> entered.push(snapshot.get()));
        }
        try {
            work.run();
        } finally {
            entered.forEach(this::guarded);
        }
    }

    private void guarded(AutoCloseable step) {
        try {
            step.close();
        } catch (Exception | Error e) {
            onFailure.accept(e);
        }
    }
}
