package dev.weft.lineage;

import dev.weft.analysis.Names;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.optimize.Blocks;
import dev.weft.optimize.Scope;
import dev.weft.program.Expr;
import dev.weft.program.Statement;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import dev.weft.syntax.Outline;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Top-level statements that are planned together: a basic block, or a compound statement. Where one statement of the text
 * has become several, the blocks that they fall into are one stage.
 *
 * @param first the position of its first statement in the script's {@link Outline#code}
 * @param live those of its variables that may be read after it
 */
public record Stage(List<Blocks.Block> blocks, int first, int last, Set<String> live) {
    /** Those of a script as it runs untraced, so that it has the same plans. */
    public static List<Stage> of(List<Statement> body, Outline script, Set<String> outputs) {
        int[] pieces = pieces(body, script);
        List<Stage> stages = new ArrayList<>();
        List<Blocks.Block> blocks = new ArrayList<>();
        Set<String> live = new HashSet<>();
        int from = 0;
        int until = 0;
        for (Blocks.Block block : Blocks.split(body, new Scope(outputs, List.of()))) {
            if (!blocks.isEmpty()) {
                live.removeAll(Names.mentionedIn(block.statements()));
            }
            blocks.add(block);
            live.addAll(block.scope().liveAfter());
            until += block.statements().size();
            if (until == pieces.length || pieces[until] != pieces[until - 1]) {
                stages.add(new Stage(blocks, pieces[from], pieces[until - 1], live));
                blocks = new ArrayList<>();
                live = new HashSet<>();
                from = until;
            }
        }
        return stages;
    }

    /**
     * Those of a trace's script, cut as the whole script was. Left to itself, the planner would join statements that
     * others stood between, or skip a value that only those read, and so might round differently.
     */
    public static List<Stage> following(List<Trace.Step> steps, List<Statement> body, Outline script) {
        int[] pieces = pieces(body, script);
        List<Stage> stages = new ArrayList<>();
        int until = 0;
        for (Trace.Step step : steps) {
            int from = until;
            for (int taken = 0; taken < step.statements(); taken++) {
                if (until == pieces.length) {
                    throw misfit(script);
                }
                do {
                    until++;
                } while (until < pieces.length && pieces[until] == pieces[until - 1]);
            }
            List<Blocks.Block> blocks = Blocks.split(body.subList(from, until), new Scope(step.live(), List.of()));
            stages.add(new Stage(blocks, pieces[from], pieces[until - 1], step.live()));
        }
        if (until < pieces.length) {
            throw misfit(script);
        }
        return stages;
    }

    private static ScriptError misfit(Outline script) {
        return TraceReader.damaged(Quoting.quote(script.source().name()), "its steps do not add up to its statements");
    }

    /** For each statement, the piece of text that it comes from. What was inlined belongs to the loop that follows. */
    static int[] pieces(List<Statement> body, Outline script) {
        int[] pieces = new int[body.size()];
        for (int i = pieces.length - 1; i >= 0; i--) {
            Span span = body.get(i).span();
            int piece = script.indexOf(span);
            boolean isOwn = span.source().name().equals(script.source().name())
                    && !script.code().get(piece).isFunction();
            pieces[i] = isOwn ? piece : pieces[i + 1];
        }
        return pieces;
    }

    /** Whether it is one basic block with a matrix product, which the planner may regroup. */
    public boolean multiplies() {
        return isBasicBlock() && has(blocks.get(0).statements(), expr -> expr instanceof Expr.Product);
    }

    /** Whether it may hold a sum such as {@code colSums(X * v)}, which rounds otherwise if its terms have another use. */
    public boolean mayWeighSums() {
        List<Statement> statements = blocks.get(0).statements();
        return isBasicBlock()
                && has(statements, Stage::sumsLines)
                && (multiplies()
                        || has(
                                statements,
                                expr -> expr instanceof Expr.Binary binary && binary.op() == BinaryOp.MULTIPLY));
    }

    private static boolean sumsLines(Expr expr) {
        return expr instanceof Expr.Aggregate sums
                && sums.aggregation().statistic() == Aggregation.Statistic.SUM
                && sums.aggregation().axis() != Aggregation.Axis.ALL;
    }

    public boolean isBasicBlock() {
        return blocks.size() == 1
                && !Blocks.isCompound(blocks.get(0).statements().get(0));
    }

    /** Whether any node of these simple statements is of a kind. */
    private static boolean has(List<Statement> statements, Predicate<Expr> kind) {
        return Statement.nodes(statements).stream().anyMatch(kind);
    }
}
