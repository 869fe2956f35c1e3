package dev.weft.analysis;

import dev.weft.program.Statement;
import dev.weft.program.Target;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Which variables may still be read before they are replaced. */
public final class Liveness {
    /** What the statements so far may read before they replace it. */
    private final Set<String> read = new LinkedHashSet<>();
    /** What they replace on every path to this point. */
    private final Set<String> replaced = new HashSet<>();

    private Liveness() {}

    public static Set<String> before(List<Statement> statements, Set<String> after) {
        Liveness flow = new Liveness();
        flow.follow(statements, new ArrayList<>());
        flow.read(after);
        return flow.read;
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
        Liveness flow = new Liveness();
        List<String> replaced = new ArrayList<>();
        flow.follow(List.of(statement), replaced);
        for (String name : replaced) {
            live.remove(name);
        }
        live.addAll(flow.read);
    }

    /** @param first gets the variables that these statements are the first to replace */
    private void follow(List<Statement> statements, List<String> first) {
        for (Statement statement : statements) {
            read(Names.readBy(statement));
            if (statement instanceof Statement.If branch) {
                Set<String> inBoth = explore(List.of(), branch.whenTrue());
                inBoth.retainAll(explore(List.of(), branch.whenFalse()));
                replace(inBoth, first);
            } else if (statement instanceof Statement.RangeLoop loop) {
                // Without a step, a range has at least one iteration.
                if (loop.range().step() == null) {
                    replace(List.of(loop.variable()), first);
                    follow(loop.body(), first);
                } else {
                    explore(List.of(loop.variable()), loop.body());
                }
            } else if (statement instanceof Statement.While loop) {
                explore(List.of(), loop.body());
            } else {
                for (Target target : statement.targets()) {
                    if (Names.replaces(statement, target)) {
                        replace(List.of(target.name()), first);
                    }
                }
            }
        }
    }

    /** Follows a body that may not run, and returns what it would replace. Undoing that costs less than a copy of the sets. */
    private Set<String> explore(List<String> atEntry, List<Statement> body) {
        List<String> first = new ArrayList<>();
        replace(atEntry, first);
        follow(body, first);
        for (String name : first) {
            replaced.remove(name);
        }
        return new HashSet<>(first);
    }

    private void read(Set<String> names) {
        for (String name : names) {
            if (!replaced.contains(name)) {
                read.add(name);
            }
        }
    }

    private void replace(Collection<String> names, List<String> first) {
        for (String name : names) {
            if (replaced.add(name)) {
                first.add(name);
            }
        }
    }
}
