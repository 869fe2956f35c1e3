package dev.weft.exec;

import dev.weft.data.Value;
import dev.weft.exec.interpreter.StepBuilder;
import dev.weft.exec.output.DirectOutput;
import dev.weft.exec.output.Output;
import dev.weft.exec.run.Linked;
import dev.weft.exec.run.Run;
import dev.weft.exec.run.RunSettings;
import dev.weft.exec.run.ScriptSetup;
import dev.weft.exec.step.Context;
import dev.weft.exec.step.Step;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.exec.trace.TracedBody;
import dev.weft.exec.trace.Tracing;
import dev.weft.lineage.Recorder;
import dev.weft.runtime.RandomStream;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.MemoryGuard;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Runs the top level of a script. It may do so again once it has ended well, with the plans and bytecode that it has made. */
final class ScriptRun {
    private final Run run;
    private final ScriptSetup setup;
    private final Unit main;
    private final @Nullable Tracing tracing;
    private @Nullable Step body;

    ScriptRun(Linked linked, ScriptSetup setup, RunSettings settings, @Nullable Tracing tracing) {
        this.run = new Run(linked, setup, settings);
        this.setup = setup;
        this.main = new Unit(run.mainWorker, new LoopSteps(), run.program().body(), setup.outputs());
        this.tracing = tracing;
        if (tracing != null) {
            run.staysLocal = tracing.staysLocal();
            body = new TracedBody(main, tracing.stages(main.statements));
        }
    }

    boolean suits(RunSettings settings) {
        return run.settings.plansAlike(settings);
    }

    Map<String, Value> execute(RunSettings settings, Map<String, Value> inputs) {
        run.begin(settings);
        long seed = settings.checkpoint != null
                ? settings.checkpoint.seed(settings.seed)
                : settings.seed != null ? settings.seed : new SplittableRandom().nextLong();
        Context context =
                new Context(main.worker, output(settings, inputs, seed), settings.cancellation, new RandomStream(seed));
        // The collector needs room to work in, and buffers that wait for reuse take some too.
        context.memoryBytes = settings.memoryBytes / 10 * 7;
        context.serialWatcher = settings.watcher;
        context.outsideLoops = true;
        if (settings.explain != null) {
            run.log(run.explainer().ofProgram());
        }
        Map<String, Value> outputs;
        try (Cancellation.Registration unused =
                settings.abandonment == null ? null : settings.abandonment.onCancel(run::removeFiles)) {
            outputs = runMain(context, inputs);
        } catch (StackOverflowError e) {
            throw new ScriptError("the script nests or recurses too deeply", "turn the recursion into a loop");
        } finally {
            main.worker.moveTo(null);
            run.removeFiles();
        }
        if (run.statistics != null) {
            run.log(run.statistics.report(seed, settings.stats));
        }
        run.shrink();
        return outputs;
    }

    private Output output(RunSettings settings, Map<String, Value> inputs, long seed) {
        DirectOutput direct = new DirectOutput(settings.output, setup.workingDirectory(), setup.folders());
        if (tracing == null) {
            return direct;
        }
        Recorder.Subject subject = new Recorder.Subject(
                run.loops().program(),
                run.effects(),
                tracing.outlines(),
                setup.arguments(),
                inputs,
                seed,
                settings.seed != null);
        return tracing.tracer(new Recorder(subject), direct);
    }

    private Map<String, Value> runMain(Context context, Map<String, Value> inputs) {
        main.slots(inputs.keySet());
        main.slots(setup.outputs());
        body = body != null ? body : StepBuilder.body(main);
        SymbolTable table = new SymbolTable(main, context);
        for (Map.Entry<String, Value> input : inputs.entrySet()) {
            table.borrow(main.slot(input.getKey()), input.getValue());
        }
        MemoryGuard.exempt(inputs.values());
        try {
            table.enter();
            body.run(table);
        } finally {
            table.leave();
        }
        Map<String, Value> outputs = new HashMap<>();
        for (String name : setup.outputs()) {
            Value value = table.take(main.slot(name));
            if (value != null) {
                outputs.put(name, value);
            }
        }
        return outputs;
    }
}
