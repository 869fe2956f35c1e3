package dev.weft.exec.step;

import static java.util.Objects.requireNonNull;

import dev.weft.data.BooleanValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.exec.profile.Position;
import dev.weft.exec.profile.Statistics;
import dev.weft.exec.run.WorkerState;
import dev.weft.program.Expr;
import dev.weft.program.Printer;
import dev.weft.program.Statement;
import dev.weft.runtime.Span;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Lets statistics and a recording see one worker's steps. If the run has neither, it leaves each step as it is. */
public final class StepObserver {
    private final WorkerState worker;
    private final @Nullable Statistics statistics;
    private final @Nullable Position position;

    StepObserver(WorkerState worker) {
        this.worker = worker;
        this.statistics = worker.run.statistics;
        this.position = worker.position;
    }

    public static boolean isTrivial(Expr expr) {
        return expr instanceof Expr.Literal || expr instanceof Expr.Variable;
    }

    /** The step, with its time counted for its line if the run is recorded. */
    public Step located(Span place, Step step) {
        return position == null
                ? step
                : table -> {
                    Span outer = position.moveTo(place);
                    step.run(table);
                    position.moveTo(outer);
                };
    }

    public Evaluator locatedEvaluator(Span place, Evaluator evaluator) {
        return position == null
                ? evaluator
                : table -> {
                    Span outer = position.moveTo(place);
                    Value value = evaluator.evaluate(table);
                    position.moveTo(outer);
                    return value;
                };
    }

    public boolean isTiming() {
        return statistics != null;
    }

    /** The evaluator, timed if it is an operation of any weight. */
    public Evaluator timed(Expr expr, Evaluator evaluator) {
        return !isTiming() || isTrivial(expr) ? evaluator : timed(expr.span(), Printer.text(expr), evaluator);
    }

    /** Runs some of a loop's iterations as one timed operation, and returns what they do. Only for a run that is timing. */
    public boolean time(String tier, Statement.Loop loop, SymbolTable table, BooleanSupplier iterations) {
        Evaluator evaluator = unused -> BooleanValue.of(iterations.getAsBoolean());
        return ((Scalar) timed(loop.span(), tier + " of " + Printer.header(loop), evaluator)
                        .evaluate(table))
                .asBoolean();
    }

    private Evaluator timed(Span span, String what, Evaluator evaluator) {
        Statistics.Tally tally = requireNonNull(statistics).operation(span, what);
        return table -> {
            long outer = worker.nestedNanos;
            worker.nestedNanos = 0;
            long start = System.nanoTime();
            Value value = evaluator.evaluate(table);
            long elapsed = System.nanoTime() - start;
            tally.add(elapsed - worker.nestedNanos);
            worker.nestedNanos = outer + elapsed;
            return value;
        };
    }
}
