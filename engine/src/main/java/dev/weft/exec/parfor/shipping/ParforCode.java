package dev.weft.exec.parfor.shipping;

import dev.weft.analysis.Effects;
import dev.weft.analysis.Names;
import dev.weft.analysis.Reach;
import dev.weft.analysis.dependency.LoopAnalysis;
import dev.weft.builtin.Effect;
import dev.weft.exec.parfor.job.ParforShape;
import dev.weft.exec.run.Run;
import dev.weft.exec.step.LoopFactory;
import dev.weft.exec.step.Unit;
import dev.weft.loop.LoopCode;
import dev.weft.loop.Site;
import dev.weft.optimize.Scope;
import dev.weft.program.Expr;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A {@code parfor} with all that its body can reach, and what analysis has found. One object serves all its entries. */
public final class ParforCode implements LoopCode {
    /**
     * @param analyses the loop's own, and then those of the loops that it reaches
     * @param effects as {@link Effects#table} gives them
     */
    public record Plain(
            Statement.Parfor loop,
            Scope.Plain scope,
            Program functions,
            List<LoopAnalysis.Plain> analyses,
            Map<String, Set<Effect>> effects,
            List<Source> sources,
            boolean optimizes,
            long hotIterations) {}

    public final Plain plain;
    private final LoopFactory loops;

    /** @param loops builds the loops within it, wherever it is installed */
    public ParforCode(Plain plain, LoopFactory loops) {
        this.plain = plain;
        this.loops = loops;
    }

    /** @throws ScriptError if the body can call a function that only this JVM has */
    public static ParforCode of(ParforShape shape, Unit unit) {
        return unit.run.shared(
                shape, ParforCode.class, () -> new ParforCode(gather(unit.run, shape.loop, shape.scope), unit.loops));
    }

    private static Plain gather(Run run, Statement.Parfor loop, Scope scope) {
        // The caller evaluates the header.
        Reach reach = new Reach(run.program(), loop.body());
        List<Expr.BuiltinCall> hostCalls = reach.calls(Effect.CALLS_HOST);
        if (!hostCalls.isEmpty()) {
            throw new ScriptError(
                            "this parfor cannot leave its JVM, as it can call a Java function of the host",
                            "run it in the local mode, or call the function outside the loop")
                    .at(loop.span())
                    .note("the call is here", hostCalls.get(0).span());
        }
        List<LoopAnalysis.Plain> analyses =
                new ArrayList<>(List.of(run.loops().loop(loop).plain()));
        reach.loops().forEach(inner -> analyses.add(run.loops().loop(inner).plain()));
        Program functions = reach.program();
        List<Statement> asWritten =
                analyses.stream().<Statement>map(LoopAnalysis.Plain::loop).toList();
        Set<String> called = new TreeSet<>(functions.functions().keySet());
        called.addAll(new Reach(run.program(), asWritten).program().functions().keySet());
        Set<Source> sources = new LinkedHashSet<>(List.of(loop.span().source()));
        sources.addAll(reach.sources());
        return new Plain(
                loop,
                narrowed(scope, Names.mentionedIn(List.of(loop))),
                functions,
                analyses,
                run.effects().table(called),
                List.copyOf(sources),
                run.settings.optimizes,
                run.settings.hotIterations);
    }

    private static Scope.Plain narrowed(Scope scope, Set<String> names) {
        UnaryOperator<Set<String>> narrow =
                all -> all.stream().filter(names::contains).collect(Collectors.toCollection(TreeSet::new));
        return new Scope.Plain(
                narrow.apply(scope.liveAfter()),
                scope.loops().stream().map(narrow).toList());
    }

    /** What bears on the results: not the header, whose range is in the arguments and whose other parameters change no bit. */
    List<Object> meaning() {
        Statement.Parfor loop = plain.loop;
        Map<String, Source> library = plain.functions.library();
        return List.of(
                loop.variable(),
                loop.options().check(),
                loop.body(),
                plain.scope,
                plain.functions,
                library.values().stream().map(Source::text).toList(),
                plain.analyses.get(0).roles(),
                plain.analyses.subList(1, plain.analyses.size()),
                plain.effects,
                plain.optimizes);
    }

    @Override
    public Installed install(Site site) {
        return new InstalledParfor(plain, loops, site);
    }

    @Override
    public List<Source> sources() {
        return plain.sources;
    }
}
