package dev.weft.exec;

import dev.weft.analysis.Effects;
import dev.weft.analysis.dependency.ParforAnalysis;
import dev.weft.builtin.Fact;
import dev.weft.data.Value;
import dev.weft.lineage.Recorder;
import dev.weft.loop.remote.Bidder;
import dev.weft.optimize.BlockPlanner;
import dev.weft.optimize.Scope;
import dev.weft.optimize.cost.Explainer;
import dev.weft.optimize.cost.LoopPlan;
import dev.weft.program.ParforOptions;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.runtime.Cancellation;
import dev.weft.runtime.MemoryGuard;
import dev.weft.runtime.RandomStream;
import dev.weft.runtime.ScriptError;
import dev.weft.scratch.ScratchSpace;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What all the workers of one run share. Once it has ended well, the next run of the script may take it over. */
final class Run {
    final ScriptSetup setup;
    RunSettings settings;
    final @Nullable Statistics statistics;
    final Staging staging = new Staging();

    /** Whether it serves a loop that was entered in another JVM. The loops inside that one stay here. */
    boolean isRemote;

    /** Those that the planner has tried in vain. */
    final Set<Bidder> unreachable = new HashSet<>();

    private @Nullable ScratchSpace scratch;

    private final IdentityHashMap<Statement.Parfor, ParforShape> shapes = new IdentityHashMap<>();
    private final Set<String> shown = ConcurrentHashMap.newKeySet();
    private final IdentityHashMap<Statement.Loop, Map<String, Optional<CompiledLoop>>> compiled =
            new IdentityHashMap<>();
    private final Deque<Machine> idleMachines = new ArrayDeque<>();
    private final Unit main;
    private @Nullable Tracing tracing;

    /** Grows when {@code eval} names a further function of the library. */
    private volatile Linked linked;

    Run(Linked linked, ScriptSetup setup, RunSettings settings) {
        this.linked = linked;
        this.setup = setup;
        this.settings = settings;
        this.statistics = settings.stats > 0 ? new Statistics() : null;
        this.main = new Unit(new Machine(this), program().body(), setup.outputs(), List.of());
    }

    /** To be called before the first run. */
    void trace(Tracing given) {
        tracing = given;
        main.runAs(new TracedBody(main, given.stages(program().body())));
    }

    /** Whether loops stay in this JVM whatever their modes say. */
    boolean staysLocal() {
        return isRemote || (tracing != null && tracing.staysLocal());
    }

    Program program() {
        return settings.optimizes ? linked.inlined() : linked.loops().program();
    }

    ParforAnalysis.Result loops() {
        return linked.loops();
    }

    Effects effects() {
        return linked.effects();
    }

    /** Links a function of the library, by key or plain name, if there is one. Returns the program that has it. */
    synchronized Program link(String keyOrName) {
        if (!program().has(keyOrName) && !program().library().isEmpty()) {
            linked = linked.with(keyOrName);
        }
        return program();
    }

    Map<String, Value> execute(RunSettings given, Map<String, Value> inputs) {
        begin(given);
        long seed = settings.checkpoint != null
                ? settings.checkpoint.seed(settings.seed)
                : settings.seed != null ? settings.seed : new SplittableRandom().nextLong();
        Context context =
                new Context(main.machine, output(inputs, seed), settings.cancellation, new RandomStream(seed));
        // The collector needs room to work in, and buffers that wait for reuse take some too.
        context.memoryBytes = settings.memoryBytes / 10 * 7;
        context.serialWatcher = settings.watcher;
        if (settings.explain != null) {
            settings.log.accept(explainer().ofProgram());
        }
        Map<String, Value> outputs;
        try (Cancellation.Registration unused =
                settings.abandonment == null ? null : settings.abandonment.onCancel(this::removeFiles)) {
            outputs = runMain(context, inputs);
        } catch (StackOverflowError e) {
            throw new ScriptError("the script nests or recurses too deeply", "turn the recursion into a loop");
        } finally {
            main.machine.moveTo(null);
            removeFiles();
        }
        if (statistics != null) {
            settings.log.accept(statistics.report(seed, settings.stats));
        }
        shrink();
        return outputs;
    }

    private Output output(Map<String, Value> inputs, long seed) {
        DirectOutput direct = new DirectOutput(settings.output, setup);
        if (tracing == null) {
            return direct;
        }
        Recorder.Subject subject = new Recorder.Subject(
                loops().program(),
                effects(),
                tracing.outlines(),
                setup.arguments(),
                inputs,
                seed,
                settings.seed != null);
        return tracing.tracer(new Recorder(subject), direct);
    }

    void begin(RunSettings given) {
        settings = given;
        shown.clear();
        unreachable.clear();
    }

    synchronized ScratchSpace scratch() {
        if (scratch == null) {
            scratch = new ScratchSpace(
                    scratchFolder(),
                    settings.memoryBytes,
                    settings.threadBudget.size(),
                    settings.cancellation,
                    this::count);
        }
        return scratch;
    }

    Path scratchFolder() {
        return settings.scratchFolder != null ? settings.scratchFolder : Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** For the statistics. */
    void count(String what, long amount) {
        if (statistics != null && amount > 0) {
            statistics.count(what, amount);
        }
    }

    /** Those that were staged, and all scratch files. */
    synchronized void removeFiles() {
        staging.discardAll();
        ScratchSpace used = scratch;
        scratch = null;
        if (used != null) {
            used.close();
        }
    }

    /** Lets go of large buffers, since the next run may be long in coming. */
    void shrink() {
        main.machine.workspace.shrink();
        for (Machine machine : idleMachines) {
            machine.workspace.shrink();
        }
    }

    Machine mainMachine() {
        return main.machine;
    }

    private Map<String, Value> runMain(Context context, Map<String, Value> inputs) {
        main.slots(inputs.keySet());
        main.slots(setup.outputs());
        SymbolTable table = main.newTable(context);
        for (Map.Entry<String, Value> input : inputs.entrySet()) {
            table.borrow(main.slot(input.getKey()), input.getValue());
        }
        MemoryGuard.exempt(inputs.values());
        try {
            table.enter();
            main.body().run(table);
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

    /** A machine that no one else is using. Those that were used before keep their plans and buffers. */
    synchronized Machine borrowMachine() {
        Machine machine = idleMachines.pollFirst();
        return machine != null ? machine : new Machine(this);
    }

    synchronized void giveBack(Machine machine) {
        idleMachines.addFirst(machine);
    }

    /** Workers that meet the same loop share its shape, and so the copies of its body that each machine has made. */
    synchronized ParforShape shapeOf(Statement.Parfor loop, Scope scope) {
        return shapes.computeIfAbsent(loop, unused -> new ParforShape(this, loop, scope));
    }

    /** Logs a loop's plan if that is asked for, once for each way in which it is run. */
    void show(Statement.Parfor loop, LoopPlan plan, ParforOptions.Mode mode) {
        if (loop.options().log().compareTo(ParforOptions.LogLevel.DEBUG) <= 0
                || (settings.explain != null
                        && shown.add(loop.span() + " " + mode + plan.schedule().workers()
                                + plan.schedule().partitioner()))) {
            settings.log.accept(plan.explanation().get());
        }
    }

    /** @param again whether the block has been planned for other inputs before */
    List<Statement> plan(List<Statement> block, Map<String, Fact> inputs, Scope scope, boolean again) {
        long started = System.nanoTime();
        List<Statement> planned = settings.optimizes ? BlockPlanner.plan(program(), block, inputs, scope) : block;
        if (statistics != null) {
            statistics.planned(System.nanoTime() - started, again);
        }
        if (settings.explain == RunSettings.Explain.RECOMPILE_HOPS
                || settings.explain == RunSettings.Explain.RECOMPILE_RUNTIME) {
            logOnce(explainer().ofBlock(block, inputs, scope));
        }
        return planned;
    }

    /** The bytecode of a loop for one signature, which the first worker to ask makes for all; null if there is none. */
    @Nullable
    CompiledLoop compile(
            Statement.Loop loop, Scope inside, Map<String, Fact> entry, boolean fractional, String signature) {
        synchronized (compiled) {
            return compiled.computeIfAbsent(loop, unused -> new HashMap<>())
                    .computeIfAbsent(signature, unused -> {
                        long started = System.nanoTime();
                        CompiledLoop code = LoopCompiler.compile(this, loop, inside, entry, fractional);
                        if (statistics != null && code != null) {
                            statistics.compiled(System.nanoTime() - started);
                        }
                        return Optional.ofNullable(code);
                    })
                    .orElse(null);
        }
    }

    void logOnce(String message) {
        if (shown.add(message)) {
            settings.log.accept(message);
        }
    }

    private Explainer explainer() {
        boolean asWritten =
                settings.explain == RunSettings.Explain.HOPS || settings.explain == RunSettings.Explain.RECOMPILE_HOPS;
        return new Explainer(program(), !asWritten);
    }
}
