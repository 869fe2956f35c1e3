package dev.weft.kernel.cellwise;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Shape;
import dev.weft.kernel.Bands;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.Aggregation.Statistic;
import dev.weft.kernel.strip.LaneLoops;
import dev.weft.kernel.strip.LineStatistics;
import dev.weft.kernel.strip.LoopChooser;
import dev.weft.kernel.strip.StripProgram;
import dev.weft.kernel.strip.Strips;
import dev.weft.kernel.strip.Sweep;
import java.util.Arrays;

/** A statistic of each row of a dense matrix, or of a program's value. */
final class RowStatistics {
    private static final int LANES = LaneLoops.LANES;

    /** How many times the sizes of a row's cells may exceed their sum: 10 bits are lost at most. */
    private static final double MOST_CANCELLATION = 1024;

    private RowStatistics() {}

    /** Reads the rows where they are. */
    static DenseMatrix of(Statistic statistic, DenseMatrix matrix, Workspace workspace) {
        DenseMatrix result = workspace.takeMatrix(matrix.rows(), 1);
        int cols = matrix.cols();
        Bands.forEach(matrix.rows(), 1, 2 * matrix.cells(), workspace, (top, count, own) -> {
            for (int row = top, rows; row < top + count; row += rows) {
                own.poll();
                rows = Math.min(Strips.rowsPerStrip(cols), top + count - row);
                int at = matrix.offset() + row * matrix.stride();
                ofBlock(statistic, true, matrix.array(), at, matrix.stride(), rows, cols, result.array(), row, own);
            }
        });
        return result;
    }

    /** For rows that fit in a strip. */
    static DenseMatrix of(Statistic statistic, StripProgram program, Value[] values, Shape shape, Workspace workspace) {
        DenseMatrix result = workspace.takeMatrix(shape.rows(), 1);
        boolean mayCancel = !program.isNeverNegative(values);
        new Sweep(program, values, shape, Sweep.rowsPerChunk(shape.cols()), shape.cols()) {
            @Override
            public void accept(double[] strip, int row, int col, int rows, int cols, Workspace own) {
                ofBlock(statistic, mayCancel, strip, 0, cols, rows, cols, result.array(), row, own);
            }
        }.runAll(workspace);
        return result;
    }

    private static void ofBlock(
            Statistic statistic,
            boolean mayCancel,
            double[] cells,
            int at,
            int stride,
            int rows,
            int cols,
            double[] out,
            int outAt,
            Workspace workspace) {
        Strips strips = Strips.of(workspace);
        switch (statistic) {
            case SUM, MEAN -> {
                sums(mayCancel, cells, at, stride, rows, cols, out, outAt, strips);
                if (mayCancel) {
                    redoCancelled(cells, at, stride, rows, cols, out, outAt, strips);
                }
                if (statistic == Statistic.MEAN) {
                    divide(out, outAt, rows, cols);
                }
            }
            case MIN, MAX, INDEX_MIN, INDEX_MAX -> {
                double sign = statistic == Statistic.MIN || statistic == Statistic.INDEX_MIN ? 1 : -1;
                strips.loops
                        .choose(LoopChooser.Loop.EXTREMES, cols < LANES ? 0 : rows * cols)
                        .extremes(cells, at, stride, rows, cols, sign, out, outAt);
                if (statistic == Statistic.INDEX_MIN || statistic == Statistic.INDEX_MAX) {
                    locate(sign, cells, at, stride, rows, cols, out, outAt);
                }
            }
            default -> {
                for (int r = 0; r < rows; r++) {
                    out[outAt + r] = LineStatistics.of(statistic, cells, at + r * stride, cols, 0, workspace);
                }
            }
        }
    }

    /** A lane adds at most an eighth of a strip, and the lanes are added in pairs, so little is lost unless cells cancel. */
    private static void sums(
            boolean withSizes,
            double[] cells,
            int at,
            int stride,
            int rows,
            int cols,
            double[] out,
            int outAt,
            Strips strips) {
        int width = cols - cols % LANES;
        if (width == 0) {
            Arrays.fill(out, outAt, outAt + rows, 0);
        } else {
            LaneLoops loops = strips.loops.choose(LoopChooser.Loop.SUM_LANES, rows * width);
            if (withSizes) {
                loops.sumLanesAndSizes(cells, at, stride, rows, width, strips.spare, strips.secondSpare);
            } else {
                loops.sumLanes(cells, at, stride, rows, width, strips.spare);
            }
            addLanes(strips.spare, rows, out, outAt);
        }
        int c = width;
        for (; c + 3 <= cols; c += 3) {
            addThreeColumns(cells, at + c, stride, rows, out, outAt);
        }
        for (; c < cols; c++) {
            addColumn(cells, at + c, stride, rows, out, outAt);
        }
    }

    /** Straight after {@link #sums}, whose lanes of sizes it reads: adds with compensation where cells cancelled. */
    private static void redoCancelled(
            double[] cells, int at, int stride, int rows, int cols, double[] out, int outAt, Strips strips) {
        int width = cols - cols % LANES;
        for (int r = 0; r < rows; r++) {
            int start = at + r * stride;
            double size = width == 0 ? 0 : LineStatistics.sumOfLanes(strips.secondSpare, r * LANES);
            for (int i = start + width; i != start + cols; i++) {
                size += Math.abs(cells[i]);
            }
            if (size > MOST_CANCELLATION * Math.abs(out[outAt + r])) {
                out[outAt + r] = LineStatistics.sum(cells, start, cols);
            }
        }
    }

    private static void addLanes(double[] lanes, int rows, double[] out, int outAt) {
        for (int r = 0; r < rows; r++) {
            // Like every sum, this starts from 0.0, so it is never -0.0.
            out[outAt + r] = 0.0 + LineStatistics.sumOfLanes(lanes, r * LANES);
        }
    }

    /** Twice as fast as one by one, and in the same order. */
    private static void addThreeColumns(double[] cells, int at, int stride, int rows, double[] out, int outAt) {
        for (int end = outAt + rows; outAt != end; outAt++, at += stride) {
            out[outAt] = out[outAt] + cells[at] + cells[at + 1] + cells[at + 2];
        }
    }

    private static void addColumn(double[] cells, int at, int stride, int rows, double[] out, int outAt) {
        for (int r = 0; r < rows; r++) {
            out[outAt + r] += cells[at + r * stride];
        }
    }

    static void divide(double[] cells, int at, int n, double divisor) {
        for (int i = at; i < at + n; i++) {
            cells[i] /= divisor;
        }
    }

    /** Replaces the value for each row by its last position there. */
    private static void locate(
            double sign, double[] cells, int at, int stride, int rows, int cols, double[] out, int outAt) {
        for (int r = 0; r < rows; r++) {
            out[outAt + r] = LineStatistics.lastPosition(out[outAt + r], sign, cells, at + r * stride, cols);
        }
    }
}
