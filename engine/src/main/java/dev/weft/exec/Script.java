package dev.weft.exec;

import dev.weft.analysis.Binder;
import dev.weft.analysis.Effects;
import dev.weft.analysis.LoopAnalysis;
import dev.weft.analysis.LoopReport;
import dev.weft.analysis.ParforAnalysis;
import dev.weft.optimize.InlineSmallFunctions;
import dev.weft.program.Program;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.runtime.ThreadBudget;
import dev.weft.syntax.ProgramLoader;
import java.nio.file.Path;
import java.util.Map;

/** A script that has been parsed and checked. It is immutable, and may run many times. */
public final class Script {
    private final ParforAnalysis.Result loops;
    private final Program inlined;
    private final Effects effects;
    private final Path workingDirectory;

    private Script(ParforAnalysis.Result loops, Path workingDirectory) {
        this.loops = loops;
        this.inlined = InlineSmallFunctions.in(loops.program());
        this.effects = new Effects(loops.program());
        this.workingDirectory = workingDirectory;
    }

    /**
     * Parses and checks a script and all that it imports.
     *
     * @param arguments the text of each {@code $} argument, by its number or name
     * @throws ScriptError for any fault that is certain before the script starts, a dependent loop included
     */
    public static Script compile(Source source, Path workingDirectory, Map<String, String> arguments) {
        ParforAnalysis.Result loops = analyse(source, workingDirectory, arguments);
        for (LoopAnalysis loop : loops.loops()) {
            ScriptError refusal = loop.refusal();
            if (refusal != null) {
                throw refusal;
            }
        }
        return new Script(loops, workingDirectory);
    }

    /** What can be said of each {@code parfor} without running anything. */
    public static LoopReport check(Source source, Path workingDirectory, Map<String, String> arguments) {
        return LoopReport.of(analyse(source, workingDirectory, arguments));
    }

    private static ParforAnalysis.Result analyse(Source source, Path workingDirectory, Map<String, String> arguments) {
        return ParforAnalysis.of(Binder.bind(ProgramLoader.load(source, workingDirectory, arguments)));
    }

    /**
     * Runs on the calling thread, which needs a deep stack if the script recurses: see {@link ThreadBudget#newThread}.
     *
     * @throws ScriptError if the script fails
     * @throws Cancellation.Cancelled if it is cancelled
     */
    public void run(RunSettings settings) {
        new Run(settings.optimizes ? inlined : loops.program(), loops, effects, workingDirectory, settings).execute();
    }
}
