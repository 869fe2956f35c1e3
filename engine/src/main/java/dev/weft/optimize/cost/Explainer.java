package dev.weft.optimize.cost;

import dev.weft.analysis.FactFlow;
import dev.weft.analysis.Names;
import dev.weft.kernel.operator.Fact;
import dev.weft.optimize.BlockPlanner;
import dev.weft.optimize.Blocks;
import dev.weft.optimize.Scope;
import dev.weft.program.Printer;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.program.UserFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Words the plan of a program as far as it can be known before the run, and the plans of blocks as they are made. */
public final class Explainer {
    private final Program program;
    private final boolean showsOperators;

    private final IdentityHashMap<Statement, Map<String, Fact>> factsBefore = new IdentityHashMap<>();
    private final List<String> lines = new ArrayList<>();

    /** @param showsOperators whether to show the operators of each block, rather than the statements that run them */
    public Explainer(Program program, boolean showsOperators) {
        this.program = program;
        this.showsOperators = showsOperators;
    }

    public String ofProgram() {
        unit("script", program.body(), Map.of(), Set.of());
        for (Map.Entry<String, UserFunction> entry : new TreeMap<>(program.functions()).entrySet()) {
            UserFunction function = entry.getValue();
            unit(
                    "function " + entry.getKey(),
                    function.body(),
                    FactFlow.atEntry(function),
                    new HashSet<>(UserFunction.names(function.results())));
        }
        return String.join("\n", lines);
    }

    /** A block as it is planned at run time. */
    public String ofBlock(List<Statement> block, Map<String, Fact> inputs, Scope scope) {
        StringJoiner signature = new StringJoiner(", ", " for ", "").setEmptyValue("");
        inputs.forEach((name, fact) -> signature.add(name + ": " + fact.describe()));
        lines.add("block at " + block.get(0).span() + signature);
        block(block, inputs, scope, "  ");
        return String.join("\n", lines);
    }

    private void unit(String title, List<Statement> body, Map<String, Fact> inputs, Set<String> results) {
        FactFlow.through(program, body, inputs, new FactFlow.Observer() {
            @Override
            public void before(Statement statement, Map<String, Fact> variables) {
                Map<String, Fact> facts = new HashMap<>(variables);
                facts.keySet()
                        .retainAll(
                                Blocks.isCompound(statement)
                                        ? Names.mentionedIn(List.of(statement))
                                        : variables.keySet());
                factsBefore.put(statement, facts);
            }
        });
        lines.add(title);
        statements(body, new Scope(results, List.of()), "  ");
    }

    private void statements(List<Statement> statements, Scope scope, String indent) {
        for (Blocks.Block block : Blocks.split(statements, scope)) {
            Statement first = block.statements().get(0);
            Map<String, Fact> facts = factsBefore.getOrDefault(first, Map.of());
            if (!Blocks.isCompound(first)) {
                block(block.statements(), facts, block.scope(), indent);
                continue;
            }
            lines.add(
                    indent + Printer.header(first) + "  # line " + first.span().line());
            if (first instanceof Statement.Parfor loop) {
                parfor(loop, facts, indent + "  # ");
            }
            Scope inner = first instanceof Statement.Loop loop ? block.scope().inside(loop) : block.scope();
            statements(first.bodies().get(0), inner, indent + "  ");
            if (first instanceof Statement.If branch && !branch.whenFalse().isEmpty()) {
                lines.add(indent + "else");
                statements(branch.whenFalse(), inner, indent + "  ");
            }
        }
    }

    private void parfor(Statement.Parfor loop, Map<String, Fact> facts, String indent) {
        Map<String, Fact> inside = new HashMap<>(facts);
        inside.put(loop.variable(), FactFlow.variableOf(loop.range(), bound -> FactFlow.of(program, bound, facts)));
        long iterations = CostModel.iterations(loop.range(), bound -> FactFlow.of(program, bound, facts));
        lines.add(CostModel.ofBody(program, loop, iterations, inside).describe(indent));
    }

    private void block(List<Statement> block, Map<String, Fact> inputs, Scope scope, String indent) {
        if (showsOperators) {
            BlockPlanner.plan(program, block, inputs, scope).describe().forEach(line -> lines.add(indent + line));
            return;
        }
        List<Statement> shown = BlockPlanner.statements(program, block, inputs, scope);
        FactFlow.through(program, shown, inputs, new FactFlow.Observer() {
            @Override
            public void after(Statement statement, Map<String, Fact> variables) {
                String remark = statement instanceof Statement.Assign assign
                        ? "  # "
                                + variables
                                        .getOrDefault(assign.target().name(), Fact.ANY)
                                        .describe()
                        : "";
                lines.add(indent + Printer.header(statement) + remark);
            }
        });
    }
}
