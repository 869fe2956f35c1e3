package dev.weft.exec;

import static java.util.Objects.requireNonNull;

import dev.weft.data.StringValue;
import dev.weft.data.ValueType;
import dev.weft.kernel.BinaryOp;
import dev.weft.program.Expr;
import dev.weft.program.Operator;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells whether a loop can be seen to add a string to a variable. */
final class Summands {
    private final Program program;
    private final Map<String, List<Expr>> assigned = new HashMap<>();

    /** The variables whose values are added, directly or through others. */
    private final Set<String> variables = new LinkedHashSet<>();

    private boolean hasText;

    Summands(Program program, List<Statement> body, String variable) {
        this.program = program;
        collect(body);
        follow(variable);
    }

    /** @param entry the variables at the loop's entry */
    boolean includeText(SymbolTable entry, List<ParforShape.Crossing> crossings, int[] slots) {
        boolean found = hasText;
        for (int i = 0; i < slots.length; i++) {
            found |= entry.peek(slots[i]) instanceof StringValue
                    && variables.contains(crossings.get(i).name());
        }
        return found;
    }

    private void collect(List<Statement> statements) {
        for (Statement statement : statements) {
            if (statement instanceof Statement.Assign || statement instanceof Statement.Contribute) {
                String name = statement.targets().get(0).name();
                assigned.putIfAbsent(name, new ArrayList<>());
                requireNonNull(assigned.get(name)).add(statement.expressions().get(0));
            }
            for (List<Statement> body : statement.bodies()) {
                collect(body);
            }
        }
    }

    private void follow(String variable) {
        if (variables.add(variable)) {
            for (Expr value : assigned.getOrDefault(variable, List.of())) {
                follow(value);
            }
        }
    }

    private void follow(Expr expr) {
        if (expr instanceof Expr.Variable variable) {
            follow(variable.name());
        } else if (expr instanceof Expr.Binary sum && sum.op() == BinaryOp.ADD) {
            follow(sum.left());
            follow(sum.right());
        } else if (expr instanceof Expr.Select choice) {
            follow(choice.whenTrue());
            follow(choice.whenFalse());
        } else {
            hasText |= isText(expr);
        }
    }

    private boolean isText(Expr expr) {
        if (expr instanceof Expr.FunctionCall call) {
            return program.function(call).results().get(0).type() == ValueType.STRING;
        }
        if (expr instanceof Expr.Planned planned) {
            return planned.operator() instanceof Operator.Convert convert && convert.type() == ValueType.STRING;
        }
        return expr instanceof Expr.Literal literal
                ? literal.value() instanceof StringValue
                : expr instanceof Expr.BuiltinCall call && call.name().equals("toString");
    }
}
