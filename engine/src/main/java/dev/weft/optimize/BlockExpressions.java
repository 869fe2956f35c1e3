package dev.weft.optimize;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.FactRules;
import dev.weft.kernel.operator.Fact;
import dev.weft.optimize.rule.Rule;
import dev.weft.program.Expr;
import dev.weft.program.Printer;
import dev.weft.program.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The pure expressions of a block, rewritten. Variables that the block assigns are replaced by their definitions, rules
 * are applied from the leaves up, and equal expressions are one object, so that each is computed once.
 */
final class BlockExpressions {
    private final Program program;
    private final Map<String, Fact> inputs;
    private final Map<String, Expr> definitions = new LinkedHashMap<>();
    private final Set<String> used = new HashSet<>();
    private final Map<String, Expr> byKey = new HashMap<>();
    private final IdentityHashMap<Expr, Expr.Variable> numbers = new IdentityHashMap<>();
    private final IdentityHashMap<Expr, Fact> facts = new IdentityHashMap<>();
    private final IdentityHashMap<Expr, List<String>> effects = new IdentityHashMap<>();
    private final List<Expr> unused = new ArrayList<>();

    BlockExpressions(Program program, Map<String, Fact> inputs) {
        this.program = program;
        this.inputs = inputs;
    }

    void define(String name, Expr value) {
        Expr node = add(value);
        retire(name);
        definitions.put(name, node);
        // Seeing through a plain copy must not hide that it reads the variable whole.
        if (value instanceof Expr.Variable && node instanceof Expr.Variable) {
            unused.add(node);
        }
    }

    /** The value that each assigned variable has by now. */
    Map<String, Expr> definitions() {
        return definitions;
    }

    /** From here on the variable is read by name, as it has been stored. Returns its definition. */
    Expr store(String name) {
        Expr definition = requireNonNull(definitions.get(name));
        Expr stored = new Expr.Variable(name, definition.span());
        register(stored, fact(definition));
        definitions.put(name, stored);
        used.add(name);
        return definition;
    }

    /** Values that nothing uses. They are computed all the same, since they may fail. To be called last. */
    List<Expr> unusedValues() {
        for (String name : definitions.keySet()) {
            retire(name);
        }
        return unused;
    }

    private void retire(String name) {
        if (!used.remove(name) && definitions.containsKey(name)) {
            unused.add(definitions.get(name));
        }
    }

    /** The node of an expression. Those with an effect are never shared or rewritten. */
    Expr add(Expr expr) {
        if (expr instanceof Expr.Variable variable && definitions.containsKey(variable.name())) {
            used.add(variable.name());
            return requireNonNull(definitions.get(variable.name()));
        }
        return intern(expr.mapChildren(this::add));
    }

    private Expr intern(Expr expr) {
        if (numbers.containsKey(expr)) {
            return expr;
        }
        Expr node = expr.mapChildren(this::intern);
        if (!Blocks.isPureNode(node)) {
            return register(node, fact(node));
        }
        String key = key(node);
        Expr known = byKey.get(key);
        if (known == null) {
            known = simplify(register(node, fact(node)));
            byKey.put(key, known);
        }
        return known;
    }

    @SuppressWarnings("ReferenceEquality")
    private Expr simplify(Expr node) {
        for (Rule rule : Rule.ALL) {
            Expr rewritten = rule.apply(node, this::fact);
            if (rewritten != node && effects(rewritten).equals(effects(node))) {
                return intern(rewritten);
            }
        }
        return node;
    }

    /** The numbers of the nodes with an effect that evaluating this one runs, in order. A rule must leave them so. */
    private List<String> effects(Expr node) {
        List<String> found = effects.get(node);
        if (found == null) {
            found = new ArrayList<>(0);
            for (Expr child : node.children()) {
                found.addAll(effects(child));
            }
            if (!Blocks.isPureNode(node)) {
                found.add(requireNonNull(numbers.get(node)).name());
            }
            effects.put(node, found);
        }
        return found;
    }

    private String key(Expr node) {
        String text = Printer.text(node.mapChildren(child -> requireNonNull(numbers.get(child))));
        return node instanceof Expr.Product product ? text + product.form() : text;
    }

    private Expr register(Expr node, Fact fact) {
        numbers.put(node, new Expr.Variable("#" + numbers.size(), node.span()));
        facts.put(node, fact);
        return node;
    }

    Fact fact(Expr node) {
        Fact fact = facts.get(node);
        if (fact != null) {
            return fact;
        }
        return node instanceof Expr.Variable variable
                ? inputs.getOrDefault(variable.name(), Fact.ANY)
                : FactRules.of(node, this::fact, program);
    }
}
