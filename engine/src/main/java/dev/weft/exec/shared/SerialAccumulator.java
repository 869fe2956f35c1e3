package dev.weft.exec.shared;

import static java.util.Objects.requireNonNull;

import dev.weft.data.DoubleValue;
import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.exec.step.Slices;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.loop.result.Part;
import dev.weft.program.Statement;
import dev.weft.runtime.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Updates a reduction variable as {@code for} would, one contribution after the other on the calling thread. It serves
 * a number that the loop may turn into a string or a matrix, since what an update means then depends on those before it.
 */
public final class SerialAccumulator extends Accumulator {
    /** Null until the first update. Nothing else refers to it. */
    private @Nullable Value current;

    public SerialAccumulator(CallerVariable original, BinaryOp op, WorkerProgress progress, Workspace workspace) {
        super(original, op, progress, 0, Rules.of(original, false), workspace);
    }

    @Override
    public @Nullable Value peek() {
        return current != null ? current : original.start;
    }

    @Override
    public Value shape(Span site) {
        return current != null ? current : original.require(site);
    }

    @Override
    public void add(Statement.Contribute statement, Value value, boolean fresh) {
        current = combined(statement, shape(statement.span()), value);
    }

    @Override
    public void addCell(Statement.Contribute statement, int row, int col, double value) {
        add(statement, new Region(row, col, 1, 1), new DoubleValue(value));
    }

    @Override
    public void add(Statement.Contribute statement, Region region, Value value) {
        Value target = requireNonNull(current, "only a whole update makes the number a matrix");
        Value updated = combined(statement, operand(statement, Slices.read(target, region)), value);
        current = Slices.write(target, region, Slices.conform(target, region, updated));
    }

    @Override
    public void drain(List<Part> parts) {
        if (current != null) {
            parts.add(new Assigned(original.output, current));
        }
    }

    @Override
    public boolean hasFixedShape() {
        return false;
    }
}
