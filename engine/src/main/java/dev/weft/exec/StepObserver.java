package dev.weft.exec;

import static java.util.Objects.requireNonNull;

import dev.weft.data.BooleanValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.program.Expr;
import dev.weft.program.Printer;
import dev.weft.program.Statement;
import dev.weft.runtime.Span;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Lets statistics and a recording see one worker's steps. If the run has neither, it leaves each step as it is. */
final class StepObserver {
    private final Machine machine;
    private final @Nullable Statistics statistics;
    private final @Nullable Position position;

    StepObserver(Machine machine) {
        this.machine = machine;
        this.statistics = machine.run.statistics;
        this.position = machine.position;
    }

    static boolean isTrivial(Expr expr) {
        return expr instanceof Expr.Literal || expr instanceof Expr.Variable;
    }

    /** The step, with its time counted for its line if the run is recorded. */
    Step located(Span place, Step step) {
        return position == null
                ? step
                : table -> {
                    Span outer = position.moveTo(place);
                    step.run(table);
                    position.moveTo(outer);
                };
    }

    Node locatedNode(Span place, Node node) {
        return position == null
                ? node
                : table -> {
                    Span outer = position.moveTo(place);
                    Value value = node.evaluate(table);
                    position.moveTo(outer);
                    return value;
                };
    }

    boolean isTiming() {
        return statistics != null;
    }

    /** The node, timed if it is an operation of any weight. */
    Node timed(Expr expr, Node node) {
        return !isTiming() || isTrivial(expr) ? node : timed(expr.span(), Printer.text(expr), node);
    }

    /** Runs some of a loop's iterations as one timed operation, and returns what they do. Only for a run that is timing. */
    boolean time(String tier, Statement.Loop loop, SymbolTable table, BooleanSupplier iterations) {
        Node node = unused -> BooleanValue.of(iterations.getAsBoolean());
        return ((Scalar) timed(loop.span(), tier + " of " + Printer.header(loop), node)
                        .evaluate(table))
                .asBoolean();
    }

    private Node timed(Span span, String what, Node node) {
        Statistics.Tally tally = requireNonNull(statistics).operation(span, what);
        return table -> {
            long outer = machine.nestedNanos;
            machine.nestedNanos = 0;
            long start = System.nanoTime();
            Value value = node.evaluate(table);
            long elapsed = System.nanoTime() - start;
            tally.add(elapsed - machine.nestedNanos);
            machine.nestedNanos = outer + elapsed;
            return value;
        };
    }
}
