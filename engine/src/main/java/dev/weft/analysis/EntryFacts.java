package dev.weft.analysis;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Scalar;
import dev.weft.kernel.operator.Fact;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What is known where each {@code parfor} of a script or a function starts. Found only once a loop asks. */
public final class EntryFacts implements FactFlow.Observer {
    private final Program program;
    private final List<Statement> body;
    private final Map<String, Fact> parameters;
    private final IdentityHashMap<Statement, Map<String, Fact>> byLoop = new IdentityHashMap<>();
    private final Set<Statement> neverRun = Collections.newSetFromMap(new IdentityHashMap<>());

    public EntryFacts(Program program, List<Statement> body, Map<String, Fact> parameters) {
        this.program = program;
        this.body = body;
        this.parameters = parameters;
    }

    public Fact at(Statement.Parfor loop, String variable) {
        follow();
        return requireNonNull(byLoop.get(loop)).getOrDefault(variable, Fact.ANY);
    }

    /** Whether a constant condition keeps the loop from running, as {@code if (n > 0)} does for {@code 1:n}. */
    public boolean isNeverRun(Statement.Parfor loop) {
        follow();
        return neverRun.contains(loop);
    }

    private void follow() {
        if (byLoop.isEmpty()) {
            FactFlow.through(program, body, parameters, this);
        }
    }

    @Override
    public void before(Statement statement, Map<String, Fact> variables) {
        if (statement instanceof Statement.Parfor) {
            Map<String, Fact> mentioned = new HashMap<>();
            for (String name : Names.mentionedIn(List.of(statement))) {
                mentioned.put(name, variables.getOrDefault(name, Fact.ANY));
            }
            byLoop.put(statement, mentioned);
        }
        if (neverRun.contains(statement)) {
            for (List<Statement> inner : statement.bodies()) {
                neverRun.addAll(inner);
            }
        } else if (statement instanceof Statement.If branch) {
            Scalar condition =
                    FactFlow.of(program, branch.condition(), variables).constant();
            if (condition != null && condition.type().isNumeric()) {
                neverRun.addAll(condition.asBoolean() ? branch.whenFalse() : branch.whenTrue());
            }
        }
    }
}
