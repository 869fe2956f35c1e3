package dev.weft.optimize;

import dev.weft.analysis.binding.Binder;
import dev.weft.kernel.operator.Fact;
import dev.weft.program.Printer;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.syntax.Parsing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Plans a script's last block, or the first block in its innermost loop, for given inputs. */
public final class Plans {
    public static final Map<String, Fact> INPUTS = Map.ofEntries(
            Map.entry("X", Fact.matrix(20_000, 50)),
            Map.entry("S", Fact.matrix(20_000, 5000).withDensity(0.01)),
            Map.entry("A", Fact.matrix(100, 100)),
            Map.entry("B", Fact.matrix(100, 100)),
            Map.entry("W", Fact.matrix(50, 10)),
            Map.entry("Y", Fact.matrix(20_000, 10).withDensity(0.1)),
            Map.entry("v", Fact.matrix(100, 1)),
            Map.entry("w", Fact.matrix(50, 1)),
            Map.entry("y", Fact.matrix(20_000, 1)),
            Map.entry("k", Fact.INT),
            Map.entry("u", Fact.ANY));

    private Plans() {}

    public static Program program(String script) {
        StringBuilder declared = new StringBuilder();
        INPUTS.keySet().forEach(name -> declared.append(name).append(" = 0; "));
        Program program = Binder.bind(Parsing.load(declared + script));
        return program.withCode(
                program.body().subList(INPUTS.size(), program.body().size()), program.functions());
    }

    /** With {@code r} the one variable that is read afterwards. */
    public static String plan(String script) {
        return text(planOf(script).statements());
    }

    static BlockPlan planOf(String script) {
        Program program = program(script);
        List<Statement> block = program.body();
        Scope scope = new Scope(Set.of("r"), List.of());
        while (block.get(0) instanceof Statement.Loop loop) {
            scope = scope.inside(loop);
            block = Blocks.split(loop.body(), scope).get(0).statements();
        }
        Map<String, Fact> inputs = new HashMap<>(INPUTS);
        inputs.putAll(Map.of("i", Fact.INT, "j", Fact.INT));
        return BlockPlanner.plan(program, block, inputs, scope);
    }

    static String text(List<Statement> statements) {
        StringJoiner lines = new StringJoiner("; ");
        Statement.forEach(statements, statement -> lines.add(Printer.header(statement)));
        return lines.toString();
    }
}
