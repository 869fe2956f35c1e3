package dev.weft.analysis;

import static java.util.Objects.requireNonNull;

import dev.weft.program.Argument;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import dev.weft.program.UserFunction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds whether a variable is used only through subscripts, its sizes and {@code write}, here and under any name that it
 * is copied or passed to. Such a matrix need never be in memory as a whole.
 */
public final class SlicedUses {
    private final Program program;
    private final List<Statement> body;
    private final Set<String> results;
    private final String name;

    /** Of the whole search. */
    private final List<Statement.Parfor> loops;

    private final Map<List<Statement>, Set<String>> seen;

    private SlicedUses(
            Program program,
            List<Statement> body,
            Set<String> results,
            String name,
            List<Statement.Parfor> loops,
            Map<List<Statement>, Set<String>> seen) {
        this.program = program;
        this.body = body;
        this.results = results;
        this.name = name;
        this.loops = loops;
        this.seen = seen;
    }

    /**
     * The {@code parfor} loops that mention the variable, or null if something may need it whole.
     *
     * @param results the variables that are read after the body
     */
    public static @Nullable List<Statement.Parfor> of(
            Program program, List<Statement> body, Set<String> results, String name) {
        SlicedUses uses = new SlicedUses(program, body, results, name, new ArrayList<>(), new IdentityHashMap<>());
        return uses.allows(body, results, name) ? uses.loops : null;
    }

    private boolean allows(List<Statement> within, Set<String> readAfter, String alias) {
        return !seen.computeIfAbsent(within, unused -> new HashSet<>()).add(alias)
                || (!readAfter.contains(alias)
                        && new SlicedUses(program, within, readAfter, alias, loops, seen).allows(within, null));
    }

    /** @param loop the outermost {@code parfor} around the statements, else any loop, else null */
    private boolean allows(List<Statement> statements, Statement.@Nullable Loop loop) {
        for (Statement statement : statements) {
            if (!allowsOwn(statement, loop)) {
                return false;
            }
            if (statement instanceof Statement.Parfor parfor
                    && Names.mentionedIn(parfor.body()).contains(name)) {
                loops.add(parfor);
            }
            Statement.Loop inner =
                    statement instanceof Statement.Loop own && !(loop instanceof Statement.Parfor) ? own : loop;
            for (List<Statement> nested : statement.bodies()) {
                if (!allows(nested, inner)) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean allowsOwn(Statement statement, Statement.@Nullable Loop loop) {
        for (Target target : statement.targets()) {
            // Outside a parfor each write by subscript makes a new version, which is too slow for a loop.
            boolean repeated = target.subscripts() != null && loop != null && !(loop instanceof Statement.Parfor);
            if (target.name().equals(name) && (repeated || statement instanceof Statement.Contribute)) {
                return false;
            }
        }
        if (statement instanceof Statement.Assign assign
                && assign.target().subscripts() == null
                && isItself(unconverted(assign.value()))) {
            return allows(body, results, assign.target().name());
        }
        return allowsAll(statement.expressions());
    }

    private boolean allowsAll(List<Expr> exprs) {
        for (Expr expr : exprs) {
            if (!allows(expr)) {
                return false;
            }
        }
        return true;
    }

    private boolean allows(Expr expr) {
        if (expr instanceof Expr.Call call) {
            for (Argument argument : call.arguments()) {
                if (!(isItself(argument.value()) ? allowsPassing(call, argument) : allows(argument.value()))) {
                    return false;
                }
            }
            return true;
        }
        List<Expr> children = expr.children();
        boolean slices = expr instanceof Expr.Index index && isItself(index.target());
        return !isItself(expr) && allowsAll(slices ? children.subList(1, children.size()) : children);
    }

    private boolean allowsPassing(Expr.Call call, Argument argument) {
        if (call instanceof Expr.FunctionCall user) {
            UserFunction function = program.function(user);
            return defaultsIgnore(function, requireNonNull(argument.name()))
                    && allows(function.body(), new HashSet<>(UserFunction.names(function.results())), argument.name());
        }
        return Names.measuredBy(call) != null || isWritten(call, argument);
    }

    private boolean defaultsIgnore(UserFunction function, String parameter) {
        SlicedUses inside = new SlicedUses(program, function.body(), Set.of(), parameter, loops, seen);
        for (UserFunction.Parameter other : function.parameters()) {
            if (other.defaultValue() != null && !inside.allows(other.defaultValue())) {
                return false;
            }
        }
        return true;
    }

    /** Whether the argument is the value that a call of {@code write} streams to a file. */
    public static boolean isWritten(Expr.Call call, Argument argument) {
        return call.calls("write") && "target".equals(argument.name());
    }

    /** An inlined function checks the types of its arguments and results. */
    private static Expr unconverted(Expr expr) {
        return expr instanceof Expr.Planned planned && planned.instruction() instanceof Instruction.Convert
                ? planned.inputs().get(0)
                : expr;
    }

    private boolean isItself(Expr expr) {
        return name.equals(expr.variableName());
    }
}
