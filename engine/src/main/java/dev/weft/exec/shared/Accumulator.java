package dev.weft.exec.shared;

import dev.weft.builtin.Casts;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.exec.reduction.Combiner;
import dev.weft.exec.reduction.Partial;
import dev.weft.exec.step.Slices;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.cellwise.Cells;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.Patch;
import dev.weft.loop.result.ReductionTree;
import dev.weft.program.Statement;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import dev.weft.runtime.Threshold;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers one worker's contributions to a reduction variable.
 *
 * <p>Those to the whole variable are folded, leaf by leaf, into the reduction tree. Those by subscript stay sparse: they
 * are listed, and the merger applies them in iteration order. Either way the bits do not depend on the tasks.
 */
public sealed class Accumulator extends WorkerView permits SerialAccumulator {
    public record Gathered(
            @Override int output,
            List<ReductionTree.Node<Partial>> nodes,
            Patch cells,
            @Override long bytes) implements Part {}

    /**
     * What follows from the loops around this one, which a worker in another JVM cannot see.
     *
     * @param keepsShape whether a checked loop asks for the variable's sizes, which it gets from the start value
     * @param ownsAllCells false if other iterations of an enclosing loop write other cells of it, as a result
     */
    public record Rules(boolean keepsShape, boolean ownsAllCells) {
        public static Rules of(CallerVariable original, boolean measured) {
            if (original.outer instanceof Accumulator outer) {
                return new Rules(measured || outer.rules.keepsShape, outer.rules.ownsAllCells);
            }
            return new Rules(measured, original.overlay() == null && !original.table.isPinned(original.slot));
        }
    }

    final BinaryOp op;
    private final WorkerProgress progress;
    private final long leafSize;
    private final Workspace workspace;
    private final Combiner combiner;
    private final ReductionTree<Partial> tree;
    private final boolean takesNumbers;
    private final Rules rules;
    private final long cellsToFold;
    private @Nullable Partial partial;
    private Patch cells = new Patch();
    private boolean started;

    private long countedIteration = -1;
    private long cellsInIteration;

    /** Takes over from the list once one iteration has contributed more cells than the variable has. */
    private @Nullable DenseMatrix folded;

    /** @param leafSize 0 if nothing is folded into the tree, as when every contribution is by subscript */
    public Accumulator(
            CallerVariable original,
            BinaryOp op,
            WorkerProgress progress,
            long leafSize,
            Rules rules,
            Workspace workspace) {
        super(original);
        this.rules = rules;
        this.op = op;
        this.progress = progress;
        this.leafSize = leafSize;
        this.workspace = workspace;
        this.combiner = new Combiner(op, workspace);
        this.tree = new ReductionTree<>((earlier, later) -> earlier.then(later, combiner));
        boolean isLogic = op == BinaryOp.AND || op == BinaryOp.OR;
        Value start = original.start;
        this.takesNumbers = leafSize > 0
                && !isLogic
                && start != null
                && (start instanceof Matrix || start.type().isNumeric());
        // Logic has no identity that leaves a cell as it is, and a sparse variable must not turn dense.
        this.cellsToFold = !isLogic && rules.ownsAllCells && start instanceof Matrix dense && !dense.isSparse()
                ? dense.cells()
                : Long.MAX_VALUE;
    }

    @Override
    public Value read(Span site) {
        throw new IllegalStateException("the reduction variable " + original.name + " is read at " + site);
    }

    private Partial partial(Span site) {
        if (partial == null) {
            original.require(site);
            partial = new Partial(op);
        }
        return partial;
    }

    public void addDouble(Statement.Contribute statement, double value) {
        if (takesNumbers) {
            partial(statement.span()).addDouble(statement.op() == BinaryOp.SUBTRACT ? -value : value);
        } else {
            add(statement, new DoubleValue(value), false);
        }
    }

    public void addInt(Statement.Contribute statement, long value) {
        if (takesNumbers) {
            partial(statement.span()).addInt(value, statement.op() == BinaryOp.SUBTRACT);
        } else {
            add(statement, new IntValue(value), false);
        }
    }

    /** @param fresh whether nothing else refers to the value */
    public void add(Statement.Contribute statement, Value value, boolean fresh) {
        if (takesNumbers && value instanceof IntValue whole) {
            addInt(statement, whole.value());
            return;
        }
        if (takesNumbers && value instanceof Scalar scalar && scalar.type().isNumeric()) {
            addDouble(statement, scalar.asDouble());
            return;
        }
        Value start = original.require(statement.span());
        checkFits(statement, start, value);
        if (value instanceof Scalar scalar && (start instanceof StringValue || value instanceof StringValue)) {
            partial(statement.span()).addText(scalar.text(), statement.side());
            progress.bytes += scalar.text().length();
        } else {
            boolean negated = statement.op() == BinaryOp.SUBTRACT;
            partial(statement.span())
                    .addOther(
                            negated ? Cells.unary(UnaryOp.NEGATE, value, workspace) : value,
                            fresh || negated,
                            combiner);
        }
    }

    /** What the leaf has gathered so far, if that is a dense matrix. A term of its shape may be combined into it. */
    @Nullable
    DenseMatrix partialMatrix() {
        return partial == null ? null : partial.matrix();
    }

    /** Raises the error that the update would raise in a {@code for}, in this iteration rather than in the merge. */
    private void checkFits(Statement.Contribute statement, Value start, Value value) {
        boolean plain = (start instanceof Matrix a && value instanceof Matrix b)
                ? (a.rows() == b.rows() && a.cols() == b.cols())
                : value instanceof Matrix
                        ? start.type().isNumeric() && !rules.keepsShape
                        : (statement.op() == BinaryOp.ADD && start instanceof Scalar && value instanceof Scalar);
        if (!plain
                && !original.hasShapeOf(
                        combined(statement, start instanceof ExternalMatrix blank ? blank.onHeap() : start, value))
                && rules.keepsShape) {
            throw new ScriptError(
                    "this parfor has a flow dependency on " + original.name + ": it asks for the size of "
                            + original.name + ", which this update changes",
                    "start " + original.name + " with the shape that it ends with");
        }
    }

    /** What a slice is to an update: the script reads it as it is, or with {@code as.scalar}. */
    static Value operand(Statement.Contribute statement, Value slice) {
        return statement.readsScalar() ? Casts.toScalar(slice) : slice;
    }

    final Value combined(Statement.Contribute statement, Value old, Value value) {
        boolean valueFirst = statement.side() == Statement.Contribute.Side.LEFT;
        return Cells.binary(statement.op(), valueFirst ? value : old, valueFirst ? old : value, workspace);
    }

    /** A contribution to one cell of a matrix, counted from 0 and within it. */
    public void addCell(Statement.Contribute statement, int row, int col, double value) {
        if (original.outer != null) {
            original.record(new Region(row, col, 1, 1), true, statement.span());
        }
        listCell(row, col, statement.op() == BinaryOp.SUBTRACT ? -value : value);
    }

    public void add(Statement.Contribute statement, Region region, Value value) {
        Value start = original.require(statement.span());
        if (start instanceof Matrix
                && region.cells() == 1
                && value instanceof Scalar scalar
                && scalar.type().isNumeric()) {
            addCell(statement, region.row(), region.col(), scalar.asDouble());
            return;
        }
        boolean plain = start instanceof Matrix
                && (region.cells() == 1 || !statement.readsScalar())
                && (value.type().isNumeric()
                        || (value instanceof Matrix term
                                && term.rows() == region.rows()
                                && term.cols() == region.cols()));
        if (!plain) {
            Slices.conform(start, region, combined(statement, operand(statement, original.copyOf(region)), value));
        }
        original.record(region, true, statement.span());
        if (!(start instanceof Matrix)) {
            listBlock(region, CellReduction.ofEntry(statement, Slices.detach(value)), combiner);
        } else if (statement.op() == BinaryOp.SUBTRACT) {
            // No int is -0.
            Value term = value instanceof IntValue whole ? new DoubleValue(whole.asDouble()) : value;
            listBlock(region, Cells.unary(UnaryOp.NEGATE, term, workspace), combiner);
        } else {
            listBlock(region, Slices.detach(value), combiner);
        }
    }

    void listCell(int row, int col, double value) {
        DenseMatrix sum = count(1);
        if (sum != null) {
            sum.set(row, col, op.apply(sum.get(row, col), value));
        } else {
            cells.addCell(row, col, value);
            progress.bytes += Patch.CELL_BYTES;
        }
    }

    /**
     * Keeps the value, which nothing may change later.
     *
     * @param own the calling thread's: an inner loop's merger calls while this worker is computing
     */
    void listBlock(Region region, Value value, Combiner own) {
        if (region.cells() == 1 && value instanceof Matrix one && original.start instanceof Matrix) {
            listCell(region.row(), region.col(), one.get(0, 0));
            return;
        }
        DenseMatrix sum = count(region.cells());
        if (sum == null || !own.combineInto(sum.slice(region), value)) {
            list(region, value);
        }
    }

    private void list(Region region, Value value) {
        long before = cells.bytes();
        cells.addBlock(region, value);
        progress.bytes += cells.bytes() - before;
    }

    /** Returns the matrix to fold into, if it has come to that. */
    private @Nullable DenseMatrix count(long added) {
        if (countedIteration != progress.iteration) {
            countedIteration = progress.iteration;
            cellsInIteration = 0;
            listFolded();
        }
        if (cellsInIteration > cellsToFold
                && folded == null
                && Threshold.FOLDED_CONTRIBUTIONS.isReachedBy(cellsInIteration)
                && original.start instanceof Matrix start) {
            folded = DenseMatrix.allocate(start.rows(), start.cols());
            folded.fill(identity());
        }
        cellsInIteration += added;
        return folded;
    }

    private double identity() {
        return switch (op) {
            case ADD -> -0.0;
            case MULTIPLY -> 1;
            case MIN -> Double.POSITIVE_INFINITY;
            default -> Double.NEGATIVE_INFINITY;
        };
    }

    private void listFolded() {
        if (folded != null) {
            list(Slices.whole(folded), folded);
            folded = null;
        }
    }

    /** Takes in all that an inner loop contributed. */
    public void include(Partial inner, Span site) {
        partial(site).then(inner, combiner);
    }

    /** Called whenever the iterations before {@code next} are done and a leaf may have ended. */
    public void endLeaf(long next, long iterations) {
        if (leafSize > 0 && (next % leafSize == 0 || next == iterations)) {
            tree.addLeaf((next - 1) / leafSize, partial);
            partial = null;
            started = true;
        }
    }

    @Override
    public void drain(List<Part> parts) {
        listFolded();
        if (!started && cells.isEmpty()) {
            return;
        }
        List<ReductionTree.Node<Partial>> nodes = tree.drain();
        long bytes = cells.bytes();
        for (ReductionTree.Node<Partial> node : nodes) {
            bytes += node.value() == null ? 0 : node.value().bytes();
        }
        parts.add(new Gathered(original.output, nodes, cells, bytes));
        cells = cells.successor();
        started = false;
    }

    /** How many iterations from {@code next} on are in its leaf. */
    public long leftInLeaf(long next) {
        return leafSize == 0 ? Long.MAX_VALUE : leafSize - next % leafSize;
    }
}
