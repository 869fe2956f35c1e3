package dev.weft.exec.parfor.job;

import static java.util.Objects.requireNonNull;

import dev.weft.data.ValueType;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells to which variables a loop can be seen to add a string. */
final class Summands {
    private final Program program;
    /** For each variable, those that are assigned it or a sum of it. */
    private final Map<String, List<String>> sums = new HashMap<>();
    /** The variables that get a string whatever the loop's inputs. */
    private final Set<String> alwaysText = new HashSet<>();

    Summands(Program program, List<Statement> body) {
        this.program = program;
        Statement.forEach(body, statement -> {
            if (statement instanceof Statement.Assign || statement instanceof Statement.Contribute) {
                follow(
                        statement.expressions().get(0),
                        statement.targets().get(0).name());
            } else if (statement instanceof Statement.MultiAssign multi) {
                for (int i = 0; i < multi.targets().size(); i++) {
                    if (returnsText(multi.call(), i)) {
                        alwaysText.add(multi.targets().get(i).name());
                    }
                }
            }
        });
    }

    /** @param strings the variables that are strings at the loop's entry */
    Set<String> includingText(List<String> strings) {
        if (strings.isEmpty() && alwaysText.isEmpty()) {
            return Set.of();
        }
        Set<String> found = new HashSet<>();
        Deque<String> open = new ArrayDeque<>(strings);
        open.addAll(alwaysText);
        while (!open.isEmpty()) {
            String variable = open.remove();
            if (found.add(variable)) {
                open.addAll(sums.getOrDefault(variable, List.of()));
            }
        }
        return found;
    }

    private void follow(Expr expr, String target) {
        if (expr instanceof Expr.Variable variable) {
            sums.putIfAbsent(variable.name(), new ArrayList<>());
            requireNonNull(sums.get(variable.name())).add(target);
        } else if (expr instanceof Expr.Select choice) {
            follow(choice.whenTrue(), target);
            follow(choice.whenFalse(), target);
        } else if ((expr instanceof Expr.Binary sum && sum.op() == BinaryOp.ADD) || expr.calls("append")) {
            for (Expr operand : expr.children()) {
                follow(operand, target);
            }
        } else if (isText(expr)) {
            alwaysText.add(target);
        }
    }

    private boolean isText(Expr expr) {
        if (expr instanceof Expr.Planned planned) {
            return planned.instruction() instanceof Instruction.Convert convert && convert.type() == ValueType.STRING;
        }
        return expr.writtenText() != null || expr.calls("toString") || returnsText(expr, 0);
    }

    private boolean returnsText(Expr expr, int result) {
        return expr instanceof Expr.FunctionCall call
                && program.function(call).results().get(result).type() == ValueType.STRING;
    }
}
