package dev.weft.tests.parfor;

import dev.weft.actors.ActorBackend;
import dev.weft.actors.ActorHome;
import dev.weft.exec.Script;
import dev.weft.exec.run.RunSettings;
import dev.weft.exec.run.ScriptSetup;
import dev.weft.runtime.Source;
import dev.weft.runtime.threads.ThreadBudget;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Runs scripts on one actor system, with more threads than most machines have cores. */
final class Engine implements AutoCloseable {
    private final ThreadBudget budget = new ThreadBudget(8);
    private final ActorHome actors = new ActorHome();
    private final ActorBackend backend = new ActorBackend(budget, actors);

    static Script compile(String text) {
        return Script.compile(new Source("generated.dml", text), ScriptSetup.of(Path.of("."), Map.of()));
    }

    RunSettings.Builder settings() {
        return RunSettings.builder().threadBudget(budget).backend(backend).seed(7);
    }

    /** The printed lines. */
    static List<String> run(Script script, RunSettings.Builder settings) {
        List<String> lines = Collections.synchronizedList(new ArrayList<>());
        script.run(settings.output(lines::add).build());
        return lines;
    }

    @Override
    public void close() {
        actors.close();
        budget.close();
    }
}
