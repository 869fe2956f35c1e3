package dev.weft.analysis;

import dev.weft.analysis.binding.Binder;
import dev.weft.analysis.dependency.LoopAnalysis;
import dev.weft.analysis.dependency.ParforAnalysis;
import dev.weft.analysis.dependency.Role;
import dev.weft.data.Value;
import dev.weft.kernel.operator.Fact;
import dev.weft.loop.task.IterationRange;
import dev.weft.syntax.Parsing;
import java.util.Map;
import java.util.Set;

/** The first {@code parfor} of a script. */
public record AnalysedLoop(ParforAnalysis.Result result, LoopAnalysis loop) {
    /** What a script can use without the compiler knowing more than its type. */
    private static final String PARAMETERS =
            "int n, int k, double x, boolean flag, matrix[double] R, matrix[double] P, list[unknown] L";

    public static ParforAnalysis.Result analyse(String script) {
        return ParforAnalysis.of(Binder.bind(Parsing.load(script)));
    }

    /** Analyses statements that may use the variables n, k, x, flag, R, P and L, whose values are unknown. */
    public static AnalysedLoop of(String statements) {
        ParforAnalysis.Result result = analyse("run = function(" + PARAMETERS + ") {\n" + statements + "\n}\n"
                + "twice = function(double v) return (double w) { w = 2 * v }\n"
                + "noisy = function(double v) return (double w) { print(v); w = v }\n"
                + "pair = function(double v) return (double a, double b) { a = v; b = v }\n");
        return new AnalysedLoop(result, result.loops().get(0));
    }

    Role role(String variable) {
        return loop.roles().get(variable);
    }

    public Set<String> enter(IterationRange range, Map<String, Value> variables) {
        return loop.undecidedAtEntry(
                range, name -> variables.containsKey(name) ? Fact.of(variables.get(name)) : Fact.ANY);
    }
}
