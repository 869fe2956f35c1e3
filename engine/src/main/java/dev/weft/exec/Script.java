package dev.weft.exec;

import dev.weft.analysis.binding.Binder;
import dev.weft.analysis.dependency.LoopReport;
import dev.weft.analysis.dependency.ParforAnalysis;
import dev.weft.data.Value;
import dev.weft.exec.run.Linked;
import dev.weft.exec.run.RunSettings;
import dev.weft.exec.run.ScriptSetup;
import dev.weft.exec.trace.LeavingTraces;
import dev.weft.exec.trace.Tracing;
import dev.weft.program.Program;
import dev.weft.runtime.Source;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.syntax.Outline;
import dev.weft.syntax.loading.Bundle;
import dev.weft.syntax.loading.Library;
import dev.weft.syntax.loading.Linking;
import dev.weft.syntax.loading.ProgramLoader;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** A script that has been parsed and checked. Many threads may run it at once. */
public final class Script {
    private final Linked linked;
    private final ScriptSetup setup;
    private final @Nullable Tracing tracing;
    /** Runs that have ended well. The next one goes on with their plans and bytecode, unless memory was short. */
    private final Deque<SoftReference<ScriptRun>> warm = new ConcurrentLinkedDeque<>();

    Script(Linked linked, ScriptSetup setup, @Nullable Tracing tracing) {
        this.tracing = tracing;
        this.linked = linked;
        this.setup = setup;
    }

    /**
     * Parses and checks a script and all that it imports.
     *
     * @throws ScriptError for any fault that is certain before the script starts, a dependent loop included
     */
    public static Script compile(Source source, ScriptSetup setup) {
        return new Script(Linked.of(analyse(source, setup, null)), setup, null);
    }

    /** As {@link #compile}, for runs that answer {@code lineage} and leave a trace beside each file that they write. */
    public static Script compileTraced(Source source, ScriptSetup setup) {
        List<Outline> outlines = new ArrayList<>();
        return new Script(
                Linked.of(analyse(source, setup, outlines)), setup, new LeavingTraces(outlines, setup.outputs()));
    }

    /** What can be said of each {@code parfor} without running anything. */
    public static LoopReport check(Source source, ScriptSetup setup) {
        return LoopReport.of(analyse(source, setup, null));
    }

    private static ParforAnalysis.Result analyse(Source source, ScriptSetup setup, @Nullable List<Outline> outlines) {
        try (Library library = Library.at(setup.library())) {
            return analyse(source, setup, library, null, outlines);
        }
    }

    static ParforAnalysis.Result analyse(
            Source source,
            ScriptSetup setup,
            Library library,
            @Nullable Bundle bundle,
            @Nullable List<Outline> outlines) {
        Binder.Host host = new Binder.Host(
                setup.inputs(), setup.outputs(), setup.functions().keySet());
        Program loaded = ProgramLoader.load(
                source,
                setup.workingDirectory(),
                setup.arguments(),
                setup.folders(),
                new Linking(library, Binder::isNative, Binder::isPure, host.functions(), bundle),
                outlines);
        return ParforAnalysis.of(Binder.bind(loaded, host, library), setup.inputs());
    }

    /** Runs a script that has no inputs. */
    public void run(RunSettings settings) {
        run(settings, Map.of());
    }

    /**
     * Runs on the calling thread, which needs a deep stack if the script recurses: see {@link ThreadBudget#newThread}.
     *
     * @param inputs are never changed
     * @return the outputs that were assigned, which may share storage with the inputs
     * @throws ScriptError if the script fails
     * @throws Cancellation.Cancelled if it is cancelled
     */
    public Map<String, Value> run(RunSettings settings, Map<String, Value> inputs) {
        SoftReference<ScriptRun> latest = warm.pollFirst();
        ScriptRun run = latest == null ? null : latest.get();
        if (run == null || !run.suits(settings)) {
            run = new ScriptRun(linked, setup, settings, tracing);
        }
        Map<String, Value> outputs = run.execute(settings, inputs);
        warm.addFirst(new SoftReference<>(run));
        return outputs;
    }
}
