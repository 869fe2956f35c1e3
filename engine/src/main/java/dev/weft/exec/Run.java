package dev.weft.exec;

import dev.weft.analysis.Effects;
import dev.weft.analysis.ParforAnalysis;
import dev.weft.builtin.Fact;
import dev.weft.optimize.Scope;
import dev.weft.program.ParforOptions;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.runtime.RandomStream;
import dev.weft.runtime.ScriptError;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** What all the workers of one run share. */
final class Run {
    final Program program;
    final ParforAnalysis.Result loops;
    final Effects effects;
    final Path workingDirectory;
    final RunSettings settings;
    final @Nullable Statistics statistics;
    final Staging staging = new Staging();

    private final Map<Statement.Parfor, ParforShape> shapes = new IdentityHashMap<>();
    private final Deque<Machine> idleMachines = new ArrayDeque<>();

    Run(Program program, ParforAnalysis.Result loops, Effects effects, Path workingDirectory, RunSettings settings) {
        this.program = program;
        this.loops = loops;
        this.effects = effects;
        this.workingDirectory = workingDirectory;
        this.settings = settings;
        this.statistics = settings.stats > 0 ? new Statistics() : null;
    }

    void execute() {
        long seed = settings.seed != null ? settings.seed : new SplittableRandom().nextLong();
        Context context =
                new Context(new Machine(this), new DirectOutput(settings.output), settings.cancellation, new RandomStream(seed));
        try {
            Unit main = new Unit(context.machine, program.body(), Set.of(), List.of());
            main.body().run(main.newTable(context));
        } catch (StackOverflowError e) {
            throw new ScriptError("the script nests or recurses too deeply", "turn the recursion into a loop");
        } finally {
            staging.discardAll();
        }
        if (statistics != null) {
            settings.log.accept(statistics.report(seed, settings.stats));
        }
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

    boolean showsLoopPlans(Statement.Parfor loop) {
        return loop.options().log().compareTo(ParforOptions.LogLevel.DEBUG) <= 0;
    }

    List<Statement> plan(List<Statement> block, Map<String, Fact> facts, Scope scope, boolean again) {
        return block;
    }
}
