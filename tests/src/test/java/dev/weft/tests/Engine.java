package dev.weft.tests;

import dev.weft.actors.ActorBackend;
import dev.weft.actors.ActorHome;
import dev.weft.data.Value;
import dev.weft.exec.Script;
import dev.weft.exec.run.RunSettings;
import dev.weft.exec.run.ScriptSetup;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/** Runs scripts in this JVM, on actors and a thread budget of its own. */
public final class Engine implements AutoCloseable {
    /** What a run printed, and the error that ended it, or an empty text. */
    public record Transcript(List<String> lines, String error) {}

    private static final long HANG_SECONDS = 60;

    private final ThreadBudget budget;
    private final ActorHome actors = new ActorHome();
    private final ActorBackend backend;

    public Engine(int threads) {
        budget = new ThreadBudget(threads);
        backend = new ActorBackend(budget, actors);
    }

    public Transcript run(String text, UnaryOperator<RunSettings.Builder> changes) {
        return run(Script.compile(new Source("test.dml", text), ScriptSetup.of(Outcome.PROJECT, Map.of())), changes);
    }

    public Transcript run(Script script, UnaryOperator<RunSettings.Builder> changes) {
        return run(script, Map.of(), changes);
    }

    public Transcript run(Script script, Map<String, Value> inputs, UnaryOperator<RunSettings.Builder> changes) {
        List<String> lines = Collections.synchronizedList(new ArrayList<>());
        Cancellation cancellation = new Cancellation();
        RunSettings.Builder settings = RunSettings.builder()
                .threadBudget(budget)
                .backend(backend)
                .cancellation(cancellation)
                .seed(1)
                .output(lines::add);
        try {
            String error = CompletableFuture.supplyAsync(
                            () -> errorOf(
                                    script, inputs, changes.apply(settings).build()),
                            work -> ThreadBudget.newThread(work).start())
                    .orTimeout(HANG_SECONDS, TimeUnit.SECONDS)
                    .join();
            return new Transcript(lines, error);
        } finally {
            cancellation.cancel();
        }
    }

    private static String errorOf(Script script, Map<String, Value> inputs, RunSettings settings) {
        try {
            script.run(settings, inputs);
            return "";
        } catch (ScriptError e) {
            return e.render();
        }
    }

    @Override
    public void close() {
        actors.close();
        budget.close();
    }
}
