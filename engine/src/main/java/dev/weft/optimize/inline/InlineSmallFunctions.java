package dev.weft.optimize.inline;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.Effects;
import dev.weft.analysis.Liveness;
import dev.weft.analysis.Names;
import dev.weft.builtin.Effect;
import dev.weft.data.BooleanValue;
import dev.weft.data.ValueType;
import dev.weft.optimize.Blocks;
import dev.weft.optimize.Renaming;
import dev.weft.program.Argument;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.program.UserFunction;
import dev.weft.runtime.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Replaces calls of small functions within loops by their bodies, so that they fuse and compile with the loop. */
public final class InlineSmallFunctions {
    private static final int MOST_NODES = 300;
    private static final int DEEPEST = 4;

    /** Bounds the growth of a program in which small functions call many others. */
    private static final int MOST_CALLS = 2000;

    private final Program program;
    private final Effects effects;
    private final Deque<String> inlining = new ArrayDeque<>();
    private int calls;

    private InlineSmallFunctions(Program program) {
        this.program = program;
        this.effects = new Effects(program);
    }

    public static Program in(Program program) {
        if (program.functions().isEmpty()) {
            return program;
        }
        InlineSmallFunctions inliner = new InlineSmallFunctions(program);
        List<Statement> body = inliner.outsideLoops(program.body());
        Map<String, UserFunction> functions = new LinkedHashMap<>();
        for (Map.Entry<String, UserFunction> function : program.functions().entrySet()) {
            inliner.inlining.push(function.getKey());
            functions.put(
                    function.getKey(),
                    function.getValue()
                            .withBody(inliner.outsideLoops(function.getValue().body())));
            inliner.inlining.pop();
        }
        return program.withCode(body, functions);
    }

    private List<Statement> outsideLoops(List<Statement> statements) {
        List<Statement> out = new ArrayList<>();
        for (Statement statement : statements) {
            if (statement instanceof Statement.While loop) {
                whileLoop(loop, out);
            } else {
                out.add(statement.map(
                        expr -> expr, statement instanceof Statement.Loop ? this::withinLoop : this::outsideLoops));
            }
        }
        return out;
    }

    private List<Statement> withinLoop(List<Statement> statements) {
        List<Statement> out = new ArrayList<>();
        for (Statement statement : statements) {
            if (statement instanceof Statement.While loop) {
                whileLoop(loop, out);
            } else if (statement instanceof Statement.MultiAssign multi) {
                multiAssign(multi, out);
            } else {
                Statement mapped = statement.map(new Site(out), this::withinLoop);
                out.add(mapped);
            }
        }
        return out;
    }

    /** The bodies that the condition calls run before the loop, and again at the end of each iteration. */
    private void whileLoop(Statement.While loop, List<Statement> out) {
        List<Statement> prelude = new ArrayList<>();
        Expr condition = new Site(prelude).apply(loop.condition());
        List<Statement> body = withinLoop(loop.body());
        out.addAll(prelude);
        // Copies, since plans and compiled loops are found by a statement's identity.
        body.addAll(Renaming.of(prelude, name -> name));
        out.add(new Statement.While(condition, body, loop.span()));
    }

    private void multiAssign(Statement.MultiAssign statement, List<Statement> out) {
        Site site = new Site(out);
        Expr call = statement.call().mapChildren(site);
        List<Expr> results = site.inline(call);
        if (results == null) {
            out.add(new Statement.MultiAssign(statement.targets(), call, statement.span()));
            return;
        }
        for (int i = 0; i < statement.targets().size(); i++) {
            out.add(new Statement.Assign(statement.targets().get(i), results.get(i), statement.span()));
        }
    }

    private boolean isSmall(String key, UserFunction function) {
        if (inlining.contains(key) || inlining.size() > DEEPEST || calls >= MOST_CALLS) {
            return false;
        }
        int[] nodes = {0};
        Statement.forEach(function.body(), statement -> {
            nodes[0] += statement instanceof Statement.Parfor ? MOST_NODES : 1;
            for (Expr expr : statement.expressions()) {
                expr.forEachNode(node -> nodes[0] +=
                        node instanceof Expr.FunctionCall call && call.name().equals(key) ? MOST_NODES : 1);
            }
        });
        // A call starts with no variables, so none may be read before it is certainly assigned.
        Set<String> read = Liveness.before(function.body(), new HashSet<>(UserFunction.names(function.results())));
        return nodes[0] < MOST_NODES
                && UserFunction.names(function.parameters()).containsAll(read);
    }

    /** Inlines the calls of one statement's expressions, in evaluation order, into statements ahead of it. */
    private final class Site implements UnaryOperator<Expr> {
        private final List<Statement> prelude;

        /** Once an effect stays in the statement, no later one may move ahead of it. */
        private boolean blocked;

        /** Once an operation stays in the statement, no output may move ahead of it, since it may fail. */
        private boolean mayFail;

        Site(List<Statement> prelude) {
            this.prelude = prelude;
        }

        @Override
        public Expr apply(Expr expr) {
            boolean blockedBefore = blocked;
            boolean mayFailBefore = mayFail;
            Expr node = expr.mapChildren(this);
            boolean blockedWithin = blocked;
            // Arguments move with their call, effects and all.
            blocked = blockedBefore;
            mayFail = mayFailBefore;
            List<Expr> results = inline(node);
            if (results != null) {
                return results.isEmpty() ? new Expr.Literal(BooleanValue.FALSE, expr.span()) : results.get(0);
            }
            blocked = blockedWithin || !Blocks.isPureNode(node);
            mayFail |= !(node instanceof Expr.Literal || node instanceof Expr.Variable);
            return node;
        }

        /** The variables that hold the call's results, or null if it stays a call. */
        @Nullable
        List<Expr> inline(Expr expr) {
            if (blocked || !(expr instanceof Expr.FunctionCall call) || !isSmall(call.name(), program.function(call))) {
                return null;
            }
            if (mayFail && !Collections.disjoint(effects.of(call), List.of(Effect.PRINTS, Effect.WRITES_FILE))) {
                return null;
            }
            UserFunction function = program.function(call);
            String prefix = "%" + calls++ + function.name() + ".";
            Map<String, String> aliases = new HashMap<>();
            UnaryOperator<String> names = name -> aliases.getOrDefault(name, prefix + name);
            Relocation relocation = new Relocation(function.name(), call.span());
            bind(call, function, names, aliases, relocation);
            inlining.push(call.name());
            prelude.addAll(withinLoop(Renaming.of(relocation.of(function.body()), names)));
            inlining.pop();
            List<Expr> results = new ArrayList<>();
            for (UserFunction.Parameter result : function.results()) {
                String name = prefix + "result." + result.name();
                Span declared = relocation.of(result.span());
                Expr value = new Expr.Variable(names.apply(result.name()), declared);
                prelude.add(Statement.Assign.of(
                        name, convert(value, result, function.describe("result", result), declared)));
                results.add(new Expr.Variable(name, call.span()));
            }
            return results;
        }

        private void bind(
                Expr.FunctionCall call,
                UserFunction function,
                UnaryOperator<String> names,
                Map<String, String> aliases,
                Relocation relocation) {
            Set<String> assigned = Names.assignedIn(function.body());
            List<String> parameters = UserFunction.names(function.parameters());
            for (Argument argument : call.arguments()) {
                UserFunction.Parameter parameter = function.parameters().get(parameters.indexOf(argument.name()));
                Expr value =
                        convert(argument.value(), parameter, function.describe("argument", parameter), call.span());
                if (argument.value() instanceof Expr.Variable variable
                        && parameter.type() == ValueType.MATRIX
                        && !assigned.contains(parameter.name())) {
                    // A second name for the matrix would make its next update copy it.
                    aliases.put(parameter.name(), variable.name());
                    prelude.add(new Statement.Evaluate(value, call.span()));
                } else {
                    prelude.add(Statement.Assign.of(names.apply(parameter.name()), value));
                }
            }
            for (UserFunction.Parameter parameter : function.parameters()) {
                if (call.argument(parameter.name()) == null) {
                    Expr value = Renaming.of(relocation.of(requireNonNull(parameter.defaultValue())), names);
                    prelude.add(Statement.Assign.of(
                            names.apply(parameter.name()),
                            convert(value, parameter, function.describe("argument", parameter), call.span())));
                }
            }
        }

        private static Expr convert(Expr value, UserFunction.Parameter declared, String role, Span span) {
            return new Expr.Planned(new Instruction.Convert(declared.type(), role), List.of(value), span);
        }
    }
}
