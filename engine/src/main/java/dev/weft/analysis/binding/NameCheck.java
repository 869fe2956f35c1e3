package dev.weft.analysis.binding;

import dev.weft.program.Expr;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import dev.weft.program.UserFunction;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Spelling;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Refuses a read of a name that no earlier statement assigns. "Earlier" is in the text, whether or not that statement
 * can have run: the executor catches the assignments that were skipped.
 */
final class NameCheck {
    private static final Map<String, String> FOREIGN_CONSTANTS = Map.of(
            "true",
            "TRUE",
            "True",
            "TRUE",
            "T",
            "TRUE",
            "false",
            "FALSE",
            "False",
            "FALSE",
            "F",
            "FALSE",
            "NA",
            "NaN",
            "nan",
            "NaN",
            "inf",
            "Inf",
            "Infinity",
            "Inf");

    private final Program program;
    private final String advice;
    private final Set<String> assigned = new HashSet<>();

    private NameCheck(Program program, String advice) {
        this.program = program;
        this.advice = advice;
    }

    static void checkBody(List<Statement> body, Program program, Binder.Host host) {
        NameCheck check = new NameCheck(program, "give it a value before this point");
        check.assigned.addAll(host.inputs());
        Statement.forEach(body, check::statement);
        for (String output : host.outputs()) {
            if (!check.assigned.contains(output)) {
                throw new ScriptError(
                        "the script never assigns its output `" + output + "`",
                        Spelling.suggest(output, check.assigned, "assign it, or do not declare it as an output"));
            }
        }
    }

    static void check(UserFunction function, Program program) {
        NameCheck check =
                new NameCheck(program, "assign it first or pass it as an argument: a function sees no outer variables");
        for (UserFunction.Parameter parameter : function.parameters()) {
            if (parameter.defaultValue() != null) {
                check.read(parameter.defaultValue());
            }
            check.assigned.add(parameter.name());
        }
        Statement.forEach(function.body(), check::statement);
        for (UserFunction.Parameter result : function.results()) {
            if (!check.assigned.contains(result.name())) {
                throw new ScriptError(
                                function.name() + " never assigns its result `" + result.name() + "`",
                                "assign it in the body: a function returns the final values of its result variables")
                        .at(result.span());
            }
        }
    }

    private void statement(Statement statement) {
        for (Expr expr : statement.expressions()) {
            read(expr);
        }
        for (Target target : statement.targets()) {
            if (assigned.add(target.name()) && target.subscripts() != null) {
                throw new ScriptError(
                                "`" + target.name() + "` must exist before a part of it is assigned",
                                "create it first, as in " + target.name() + " = matrix(0, rows=..., cols=...)")
                        .at(target.span());
            }
        }
    }

    private void read(Expr expr) {
        if (expr instanceof Expr.Variable variable && !assigned.contains(variable.name())) {
            throw new ScriptError("no earlier statement assigns `" + variable.name() + "`", adviceFor(variable))
                    .at(variable.span());
        }
        for (Expr child : expr.children()) {
            read(child);
        }
    }

    private String adviceFor(Expr.Variable variable) {
        String name = variable.name();
        if (FOREIGN_CONSTANTS.containsKey(name)) {
            return "if you mean the constant, write " + FOREIGN_CONSTANTS.get(name) + "; otherwise " + advice;
        }
        if (program.resolve(variable.span().source(), name) != null) {
            return "to call the function, write " + name + "(...); to pass it to eval, put its name in quotes";
        }
        return Spelling.suggest(name, assigned, advice);
    }
}
