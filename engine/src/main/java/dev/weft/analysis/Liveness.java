package dev.weft.analysis;

import dev.weft.program.Statement;
import dev.weft.program.Target;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Which variables may still be read before they are replaced. */
public final class Liveness {
    private Liveness() {}

    public static Set<String> before(List<Statement> statements, Set<String> after) {
        Set<String> live = new LinkedHashSet<>(after);
        for (int i = statements.size() - 1; i >= 0; i--) {
            stepBack(statements.get(i), live);
        }
        return live;
    }

    /** What is live where a loop decides whether to go round again, which is also the end of its body. */
    public static Set<String> atHead(Statement.Loop loop, Set<String> after) {
        Set<String> live = before(loop.body(), Set.of());
        if (loop instanceof Statement.RangeLoop counted) {
            live.remove(counted.variable());
        } else {
            live.addAll(Names.readBy(loop));
        }
        live.addAll(after);
        return live;
    }

    /** Turns the variables that are live after a statement into those that are live before it. */
    public static void stepBack(Statement statement, Set<String> live) {
        if (statement instanceof Statement.If branch) {
            Set<String> otherwise = before(branch.whenFalse(), live);
            for (int i = branch.whenTrue().size() - 1; i >= 0; i--) {
                stepBack(branch.whenTrue().get(i), live);
            }
            live.addAll(otherwise);
        } else if (statement instanceof Statement.RangeLoop loop && loop.range().step() == null) {
            // Without a step, a range has at least one iteration.
            for (int i = loop.body().size() - 1; i >= 0; i--) {
                stepBack(loop.body().get(i), live);
            }
            live.remove(loop.variable());
        } else if (statement instanceof Statement.Loop loop) {
            live.addAll(atHead(loop, Set.of()));
        } else {
            for (Target target : statement.targets()) {
                if (Names.replaces(statement, target)) {
                    live.remove(target.name());
                }
            }
        }
        live.addAll(Names.readBy(statement));
    }
}
