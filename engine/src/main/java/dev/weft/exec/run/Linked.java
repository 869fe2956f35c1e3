package dev.weft.exec.run;

import dev.weft.analysis.Effects;
import dev.weft.analysis.binding.Binder;
import dev.weft.analysis.dependency.LoopAnalysis;
import dev.weft.analysis.dependency.ParforAnalysis;
import dev.weft.optimize.inline.InlineSmallFunctions;
import dev.weft.program.LibraryNames;
import dev.weft.program.Program;
import dev.weft.runtime.ScriptError;
import dev.weft.syntax.loading.Library;
import dev.weft.syntax.loading.Linking;
import dev.weft.syntax.loading.ProgramLoader;
import java.util.Set;

/** A program in the forms in which it runs, with what is known of it. It is immutable. */
public record Linked(ParforAnalysis.Result loops, Program inlined, Effects effects) {
    /** @throws ScriptError if a loop is refused */
    public static Linked of(ParforAnalysis.Result loops) {
        for (LoopAnalysis loop : loops.loops()) {
            ScriptError refusal = loop.refusal();
            if (refusal != null) {
                throw refusal;
            }
        }
        return new Linked(loops, InlineSmallFunctions.in(loops.program()), new Effects(loops.program()));
    }

    /**
     * This program and what a further function of its library needs. What it had stays as it is, so running code may
     * use either.
     *
     * @param keyOrName a key of {@link LibraryNames}, or a library function's plain name
     */
    Linked with(String keyOrName) {
        try (Library library = Library.of(inlined.library())) {
            Program loaded = ProgramLoader.loadFunction(
                    keyOrName, new Linking(library, Binder::isNative, Binder::isPure, Set.of()));
            Linked added = of(ParforAnalysis.of(Binder.bind(loaded)));
            ParforAnalysis.Result all = loops.with(added.loops);
            return new Linked(all, inlined.with(added.inlined), new Effects(all.program()));
        }
    }
}
