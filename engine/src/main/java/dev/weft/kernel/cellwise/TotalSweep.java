package dev.weft.kernel.cellwise;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Shape;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.Aggregation.Axis;
import dev.weft.kernel.operator.Aggregation.Statistic;
import dev.weft.kernel.strip.LineStatistics;
import dev.weft.kernel.strip.StripLoops;
import dev.weft.kernel.strip.StripProgram;
import dev.weft.kernel.strip.Strips;
import dev.weft.kernel.strip.Sweep;
import java.util.Arrays;

/**
 * Sums, minima or maxima of all cells, of columns, or of rows that are longer than a strip.
 *
 * <p>Each position in a strip keeps a total of its own, so adding a strip is a cell-wise loop. A chunk ends by folding
 * those totals in halves. Sums carry what rounding took from them all the way, also from one chunk to the next.
 */
final class TotalSweep extends Sweep {
    /** Bounds the memory for the partial totals of columns. */
    private static final int MOST_BANDS = 64;

    private final Statistic statistic;
    private final Axis axis;

    /** Two rows for each band of columns or chunk of all cells, the totals and their errors; or the totals of rows. */
    private final DenseMatrix partials;

    private TotalSweep(Statistic statistic, Axis axis, StripProgram program, Value[] values, Shape shape) {
        super(program, values, shape, chunkRows(axis, shape), chunkCols(axis, shape));
        this.statistic = statistic;
        this.axis = axis;
        this.partials = switch (axis) {
            case ALL -> DenseMatrix.allocate(2 * bands * chunksPerBand, 1);
            case COLS -> DenseMatrix.allocate(bands == 1 ? 1 : 2 * bands, shape.cols());
            case ROWS -> DenseMatrix.allocate(bands, 1);
        };
    }

    /** The statistic is a sum, a minimum or a maximum. All cells give a 1 x 1 matrix. */
    static DenseMatrix totals(
            Statistic statistic, Axis axis, StripProgram program, Value[] values, Shape shape, Workspace workspace) {
        TotalSweep sweep = new TotalSweep(statistic, axis, program, values, shape);
        sweep.runAll(workspace);
        DenseMatrix partials = sweep.partials;
        if (axis == Axis.ALL) {
            return DenseMatrix.ofCell(LineStatistics.of(statistic, partials.array(), 0, partials.rows(), 0, workspace));
        }
        return axis == Axis.ROWS || sweep.bands == 1
                ? partials
                : totals(statistic, axis, StripProgram.IDENTITY, new Value[] {partials}, Shape.of(partials), workspace);
    }

    private static int chunkRows(Axis axis, Shape shape) {
        return switch (axis) {
            case ALL -> rowsPerChunk(shape.cols());
            case COLS ->
                Math.max(2 * rowsPerChunk(Math.min(shape.cols(), Strips.CELLS)), pieces(shape.rows(), MOST_BANDS));
            case ROWS -> 1;
        };
    }

    private static int chunkCols(Axis axis, Shape shape) {
        return switch (axis) {
            case ALL -> CHUNK_CELLS;
            case COLS -> Strips.CELLS;
            case ROWS -> shape.cols();
        };
    }

    @Override
    public void begin(int stripCells, Strips strips) {
        if (statistic == Statistic.SUM) {
            System.arraycopy(strips.zeros, 0, strips.totals, 0, stripCells);
            System.arraycopy(strips.zeros, 0, strips.errors, 0, stripCells);
        } else {
            Arrays.fill(strips.totals, 0, stripCells, neutral());
        }
    }

    @Override
    public void accept(double[] strip, int row, int col, int rows, int cols, Workspace workspace) {
        add(strip, rows * cols, Strips.of(workspace));
    }

    @Override
    public void end(int chunk, int left, int stripRows, int stripCols, Strips strips) {
        int width = axis == Axis.COLS ? stripCols : 1;
        fold(stripRows * stripCols / width, width, strips);
        int row = axis == Axis.COLS ? chunk / chunksPerBand : chunk;
        int col = axis == Axis.COLS ? left : 0;
        boolean isFinal = axis == Axis.ROWS || partials.rows() == 1;
        for (int i = 0; i < width; i++) {
            double error = statistic == Statistic.SUM ? LineStatistics.usable(strips.errors[i]) : neutral();
            if (isFinal) {
                partials.set(row, col + i, statistic == Statistic.SUM ? strips.totals[i] + error : strips.totals[i]);
            } else {
                partials.set(2 * row, col + i, strips.totals[i]);
                partials.set(2 * row + 1, col + i, error);
            }
        }
    }

    private double neutral() {
        return statistic == Statistic.MIN ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
    }

    private void add(double[] cells, int n, Strips strips) {
        switch (statistic) {
            case MIN -> StripLoops.min(strips.totals, cells, strips.totals, n);
            case MAX -> StripLoops.max(strips.totals, cells, strips.totals, n);
            default -> StripLoops.accumulate(cells, strips.totals, strips.errors, n);
        }
    }

    /** Leaves the totals of {@code rows} rows in the first. */
    private void fold(int rows, int width, Strips strips) {
        for (int left = rows; left > 1; left -= left / 2) {
            int n = left / 2 * width;
            int upper = left * width - n;
            System.arraycopy(strips.totals, upper, strips.spare, 0, n);
            add(strips.spare, n, strips);
            if (statistic == Statistic.SUM) {
                System.arraycopy(strips.errors, upper, strips.spare, 0, n);
                StripLoops.combine(strips.errors, 1, strips.spare, 1, 0, strips.errors, n);
            }
        }
    }
}
