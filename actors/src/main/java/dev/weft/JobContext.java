package dev.weft;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Runs the pieces of one job with its caller's class loader, its MDC and whatever the host's carriers bring. */
final class JobContext implements Executor {
    private final List<ContextCarrier.Snapshot> snapshots = new ArrayList<>();
    private final Consumer<Throwable> onFailure;

    /** To be made on the submitting thread. {@code onFailure} hears what a carrier throws; the work runs all the same. */
    JobContext(ContextCarrier.@Nullable Snapshot caller, List<ContextCarrier> carriers, Consumer<Throwable> onFailure) {
        this.onFailure = onFailure;
        snapshots.add(caller != null ? caller : ofThisThread());
        for (ContextCarrier carrier : carriers) {
            snapshots.add(carrier.capture());
        }
    }

    static ContextCarrier.Snapshot ofThisThread() {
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
        for (ContextCarrier.Snapshot snapshot : snapshots) {
            guarded(() -> entered.push(snapshot.enter()));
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
