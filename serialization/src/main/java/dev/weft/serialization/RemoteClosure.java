package dev.weft.serialization;

import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.loop.Site;
import dev.weft.loop.remote.RemoteLoop;
import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Report;
import dev.weft.loop.result.TaskRunner;
import dev.weft.loop.task.Task;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.serialization.host.Closure;
import dev.weft.serialization.host.HostClasses;
import dev.weft.serialization.host.HostGraph;
import dev.weft.serialization.host.Reviver;
import dev.weft.serialization.host.StaticField;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Closure} in another JVM than its caller's. The first task makes the host's objects, so that whatever goes wrong
 * with that reaches the caller as the loop's failure.
 */
final class RemoteClosure implements RemoteLoop {
    private final ClosureCode code;
    private final Site site;
    private final ClosureArguments arguments;
    private final List<Value> inputs;
    private final HostClasses classes;
    private final CapturedCopies copies = new CapturedCopies();
    private final List<Object> inItems = new ArrayList<>();
    private @Nullable Closure closure;

    RemoteClosure(ClosureCode code, Site site, ClosureArguments arguments, List<Value> inputs) {
        this.code = code;
        this.site = site;
        this.arguments = arguments;
        this.inputs = inputs;
        this.classes = HostClasses.ofWorker(site.classLoader());
    }

    private synchronized Closure closure() {
        if (closure == null) {
            code.check(site.classLoader(), classes);
            arguments.settings().forEach(this::checkSetting);
            byte[] graph = arguments.graph();
            Closure made = (Closure) Reviver.revive(
                    decode(graph != null ? graph : ClosurePacker.asMessage(inputs.get(inputs.size() - 1))),
                    classes,
                    this::watch,
                    this::input);
            if (made.isForEffects()) {
                inItems.forEach(copy -> copies.watch(copy, "among its items"));
            }
            inItems.clear();
            closure = made;
        }
        return closure;
    }

    private void checkSetting(StaticField field, String callers) {
        String own = field.valueIn(classes);
        if (own != null && !own.equals(callers)) {
            throw classes.error(
                    "has another value than the caller in the static field " + field.owner() + "." + field.name()
                            + ", which the body reads",
                    "copy it to a local variable for the body to capture; or make it final, if each JVM is to have its own");
        }
    }

    private void watch(Object copy) {
        copies.watch(copy, "that it captured");
    }

    private HostGraph decode(byte[] message) {
        return code.wire().fromBytes(HostGraph.class, message);
    }

    private Object input(int position) {
        Value input = inputs.get(position);
        return switch (arguments.forms().get(position)) {
            case VALUE -> input;
            case NUMBERS -> {
                // Other loops may get the same input, and a body could write to it.
                double[] numbers = ((Matrix) input).toArray();
                watch(numbers);
                yield numbers;
            }
            case GRAPH -> Reviver.revive(decode(ClosurePacker.asMessage(input)), classes, this::watch);
            case ITEMS -> Reviver.revive(decode(ClosurePacker.asMessage(input)), classes, inItems::add);
        };
    }

    @Override
    public TaskRunner openRunner(int worker, Cancellation cancellation) {
        return new TaskRunner() {
            private @Nullable TaskRunner runner;

            @Override
            public Report run(Task task, Listener listener) {
                ClassLoader own = swapLoader(site.classLoader());
                Report report;
                try {
                    Closure opened = closure();
                    runner = runner != null ? runner : opened.openRunner(site.threads(), cancellation);
                    report = Closures.flatten(runner.run(task, unhurried(listener)), opened);
                    if (report.failure() == null) {
                        copies.check();
                    }
                } catch (RuntimeException | Error e) {
                    report = Report.failed(task.from(), e);
                } finally {
                    swapLoader(own);
                }
                return explained(report);
            }

            @Override
            public void close() {
                ClassLoader own = swapLoader(site.classLoader());
                try {
                    if (runner != null) {
                        runner.close();
                    }
                } finally {
                    swapLoader(own);
                }
            }
        };
    }

    /** Each pause costs a check of the copies. */
    private TaskRunner.Listener unhurried(TaskRunner.Listener listener) {
        long started = System.nanoTime();
        return new TaskRunner.Listener() {
            @Override
            public void interim(Report report) {
                listener.interim(report);
            }

            @Override
            public boolean wantsPause() {
                return listener.wantsPause() && System.nanoTime() - started >= copies.leastTaskNanos();
            }

            @Override
            public boolean mayRerun() {
                return listener.mayRerun();
            }
        };
    }

    private static @Nullable ClassLoader swapLoader(@Nullable ClassLoader next) {
        ClassLoader last = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(next);
        return last;
    }

    /** A class that the body only calls is missed no sooner than it is needed. */
    private Report explained(Report report) {
        Failure failure = report.failure();
        return failure != null
                        && failure.cause() instanceof NoClassDefFoundError error
                        && error.getCause() instanceof ClassNotFoundException missing
                ? Report.failed(report.from(), classes.missing(String.valueOf(missing.getMessage())))
                : report;
    }

    @Override
    public void close() {}
}
