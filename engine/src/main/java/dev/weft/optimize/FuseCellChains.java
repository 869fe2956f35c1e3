package dev.weft.optimize;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.Names;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.CellChain;
import dev.weft.kernel.operator.Fact;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import dev.weft.program.Printer;
import dev.weft.program.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Turns flattened statements back into trees, in which each connected group of cell-wise operations, with an aggregate
 * that closes it, is one fused operator. An operation joins a chain if nothing outside the chain uses its value.
 */
public final class FuseCellChains {
    private final List<Statement> statements;
    private final Function<Expr, Fact> facts;
    private final Set<String> kept;
    private final Map<String, Integer> positions = new HashMap<>();

    /** For each statement, those that read what it defines, once for each read. */
    private final List<List<Integer>> readers = new ArrayList<>();

    /** For each statement, the last one of its chain, or -1 if it is in none. */
    private final int[] chainOf;

    private FuseCellChains(List<Statement> statements, Set<String> kept, Function<Expr, Fact> facts) {
        this.statements = statements;
        this.facts = facts;
        this.kept = kept;
        this.chainOf = new int[statements.size()];
    }

    /** @param kept the temporaries that are read after the statements */
    static List<Statement> in(List<Statement> statements, Set<String> kept, Function<Expr, Fact> facts) {
        return NestTemporaries.in(new FuseCellChains(statements, kept, facts).fuse(), kept);
    }

    /** For an expression that has to stay one. */
    static Expr inTree(Expr root, Function<Expr, Fact> facts) {
        Temporaries temporaries = new Temporaries(facts, node -> null);
        Expr value = temporaries.hold(root);
        List<Statement> fused = in(temporaries.take(), Names.readBy(value), temporaries::fact);
        return NestTemporaries.all(fused, value);
    }

    public static boolean isCellWise(Expr expr, Fact fact) {
        return fact.isMatrix()
                && (expr instanceof Expr.Unary || expr instanceof Expr.Binary || expr instanceof Expr.Select);
    }

    private List<Statement> fuse() {
        for (int i = 0; i < chainOf.length; i++) {
            readers.add(new ArrayList<>(1));
            for (String name : Names.readBy(statements.get(i))) {
                if (positions.containsKey(name)) {
                    readers.get(positions.get(name)).add(i);
                }
            }
            String defined = Temporaries.definedBy(statements.get(i));
            if (defined != null) {
                positions.put(defined, i);
            }
        }
        for (int i = chainOf.length - 1; i >= 0; i--) {
            chainOf[i] = chooseChain(i);
        }
        Map<Integer, Chain> chains = new HashMap<>();
        List<Statement> fused = new ArrayList<>();
        for (int i = 0; i < chainOf.length; i++) {
            if (chainOf[i] < 0) {
                fused.add(statements.get(i));
                continue;
            }
            Statement.Assign member = (Statement.Assign) statements.get(i);
            Chain chain = chains.computeIfAbsent(chainOf[i], last -> new Chain());
            chain.members.add(member);
            if (chainOf[i] == i) {
                fused.add(Temporaries.assign(member.target().name(), chain.build()));
            }
        }
        return fused;
    }

    private int chooseChain(int position) {
        String name = Temporaries.definedBy(statements.get(position));
        if (name == null) {
            return -1;
        }
        Expr value = ((Statement.Assign) statements.get(position)).value();
        if (!isCellWise(value, facts.apply(value))) {
            return value instanceof Expr.Aggregate ? position : -1;
        }
        List<Integer> users = readers.get(position);
        int chain = users.isEmpty() || kept.contains(name) ? -1 : chainOf[users.get(0)];
        for (int user : users) {
            chain = chainOf[user] == chain ? chain : -1;
        }
        return chain < 0 ? position : chain;
    }

    /** The statements of one chain, in order. */
    private static final class Chain {
        final List<Statement.Assign> members = new ArrayList<>();
        private final List<Expr> inputs = new ArrayList<>();
        private final Map<String, Integer> registers = new HashMap<>();

        Expr build() {
            Expr last = members.get(members.size() - 1).value();
            if (members.size() == 1 && last instanceof Expr.Aggregate) {
                return last;
            }
            Set<String> internal = Names.assignedIn(List.copyOf(members));
            for (Statement.Assign member : members) {
                for (Expr operand : member.value().children()) {
                    String key = Printer.text(operand);
                    if (!internal.contains(key) && registers.putIfAbsent(key, inputs.size()) == null) {
                        inputs.add(operand);
                    }
                }
            }
            List<CellChain.Step> steps = new ArrayList<>();
            for (Statement.Assign member : members) {
                if (!(member.value() instanceof Expr.Aggregate)) {
                    steps.add(step(member.value()));
                    registers.put(member.target().name(), inputs.size() + steps.size() - 1);
                }
            }
            Aggregation closing = last instanceof Expr.Aggregate aggregate ? aggregate.aggregation() : null;
            return new Expr.Planned(
                    new Instruction.Fused(new CellChain(inputs.size(), steps, closing)), inputs, last.span());
        }

        private CellChain.Step step(Expr expr) {
            if (expr instanceof Expr.Unary unary) {
                return new CellChain.UnaryStep(unary.op(), register(unary.operand()), expr.span());
            }
            if (expr instanceof Expr.Binary binary) {
                return new CellChain.BinaryStep(
                        binary.op(), register(binary.left()), register(binary.right()), expr.span());
            }
            Expr.Select select = (Expr.Select) expr;
            return new CellChain.SelectStep(
                    register(select.condition()),
                    register(select.whenTrue()),
                    register(select.whenFalse()),
                    expr.span());
        }

        private int register(Expr operand) {
            return requireNonNull(registers.get(Printer.text(operand)));
        }
    }
}
