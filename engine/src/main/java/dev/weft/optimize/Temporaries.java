package dev.weft.optimize;

import dev.weft.kernel.operator.Fact;
import dev.weft.program.Expr;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Flattens graph nodes into statements that each do one operation on names and literals, and assign a new name. */
public final class Temporaries {
    private static final String PREFIX = "%t";

    private final Function<Expr, Fact> nodeFacts;
    private final Function<Expr, @Nullable Expr> opaque;
    private final IdentityHashMap<Expr, Expr> names = new IdentityHashMap<>();
    private final IdentityHashMap<Expr, Fact> facts = new IdentityHashMap<>();
    private List<Statement> statements = new ArrayList<>();
    private int count;

    /** @param opaque gives what replaces a node and all below it, or null to have the node flattened */
    Temporaries(Function<Expr, Fact> nodeFacts, Function<Expr, @Nullable Expr> opaque) {
        this.nodeFacts = nodeFacts;
        this.opaque = opaque;
    }

    static boolean isTemporary(String name) {
        return name.startsWith(PREFIX);
    }

    /** The statements made since the last call. */
    List<Statement> take() {
        List<Statement> taken = statements;
        statements = new ArrayList<>();
        return taken;
    }

    /** The name or literal that stands for a node. A node with an effect stays where it is, over flattened operands. */
    Expr flatten(Expr node) {
        if (node instanceof Expr.Variable || node instanceof Expr.Literal) {
            return node;
        }
        Expr known = names.get(node);
        if (known == null) {
            Expr replacement = opaque.apply(node);
            Expr shallow = replacement != null ? replacement : node.mapChildren(this::flatten);
            known = replacement != null || Blocks.isPure(shallow) ? name(shallow, nodeFacts.apply(node)) : shallow;
            names.put(node, known);
        }
        return known;
    }

    /** As {@link #flatten}, but even a variable or a literal gets a temporary. */
    Expr.Variable hold(Expr node) {
        Expr flat = flatten(node);
        return flat instanceof Expr.Variable held && isTemporary(held.name())
                ? held
                : name(flat, nodeFacts.apply(node));
    }

    private Expr.Variable name(Expr value, Fact fact) {
        Expr.Variable name = new Expr.Variable(PREFIX + count++, value.span());
        statements.add(assign(name.name(), value));
        facts.put(name, fact);
        facts.put(value, fact);
        return name;
    }

    public static Statement.Assign assign(String name, Expr value) {
        return new Statement.Assign(new Target(name, null, value.span()), value, value.span());
    }

    /** The temporary that a statement defines, or null. */
    static @Nullable String definedBy(Statement statement) {
        return statement instanceof Statement.Assign assign
                        && assign.target().subscripts() == null
                        && isTemporary(assign.target().name())
                ? assign.target().name()
                : null;
    }

    /** Of an operand, or of the value of a statement made here. */
    Fact fact(Expr expr) {
        Fact fact = facts.get(expr);
        return fact != null ? fact : nodeFacts.apply(expr);
    }

    /** Says that a rewritten expression has the value of another. */
    Expr like(Expr rewritten, Expr original) {
        facts.put(rewritten, fact(original));
        return rewritten;
    }
}
