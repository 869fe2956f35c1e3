package dev.weft.kernel.strip;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Shape;
import dev.weft.kernel.Bands;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.Threshold;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pass over the strips of a program's value. It goes in chunks, rectangles cut by the shape alone. */
public abstract class Sweep implements Workspace.ChunkBody {
    static final int STRIPS_PER_CHUNK = 64;
    public static final int CHUNK_CELLS = STRIPS_PER_CHUNK * Strips.CELLS;

    final Shape shape;
    public final int bands;
    public final int chunksPerBand;
    private final StripProgram program;
    private final Value[] values;
    private final int chunkRows;
    private final int chunkCols;

    /** The inputs that are read from memory in turn, if there are several. */
    private final List<DenseMatrix> streams;

    public Sweep(StripProgram program, Value[] values, Shape shape, int chunkRows, int chunkCols) {
        this.program = program;
        this.values = values;
        this.shape = shape;
        this.chunkRows = chunkRows;
        this.chunkCols = chunkCols;
        this.streams = shape.cells() < CHUNK_CELLS ? List.of() : streams(program.matrices(values), shape);
        this.bands = pieces(shape.rows(), chunkRows);
        this.chunksPerBand = pieces(shape.cols(), chunkCols);
    }

    private static List<DenseMatrix> streams(List<Value> inputs, Shape shape) {
        List<DenseMatrix> streams = new ArrayList<>();
        for (Value input : inputs) {
            if (input instanceof DenseMatrix dense && dense.isContiguous() && shape.is(dense.rows(), dense.cols())) {
                streams.add(dense);
            }
        }
        return streams.size() > 1 && Threshold.PREFETCH.isReachedBy(streams.size() * shape.cells())
                ? streams
                : List.of();
    }

    /** How many rows of this width make a chunk of the usual size. */
    public static int rowsPerChunk(int cols) {
        return cols <= Strips.CELLS ? STRIPS_PER_CHUNK * Strips.rowsPerStrip(cols) : Math.max(1, CHUNK_CELLS / cols);
    }

    public static int pieces(int length, int pieceLength) {
        return (int) ((length + (pieceLength - 1L)) / pieceLength);
    }

    /** Runs the chunks of an operation on this many cells, with help if that pays. */
    static void forEachChunk(int chunks, long cells, Workspace workspace, Workspace.ChunkBody body) {
        if (Bands.repay(2 * cells, workspace)) {
            workspace.forEachChunk(chunks, body);
            return;
        }
        for (int chunk = 0; chunk < chunks; chunk++) {
            body.run(chunk, workspace);
        }
    }

    /** Writes a program's value into a matrix of its shape. An input may be that matrix, but not overlap it in part. */
    public static DenseMatrix store(StripProgram program, Value[] values, DenseMatrix target, Workspace workspace) {
        int rows = target.rows();
        int cols = target.cols();
        if (target.cells() > Strips.CELLS) {
            new Store(program, values, target).runAll(workspace);
        } else if (target.cells() > 0) {
            Strips strips = Strips.of(workspace);
            program.fastest(target.cells(), values, strips, 0, 0, rows, cols)
                    .run(true, target, values, strips, 0, 0, rows, cols);
        }
        return target;
    }

    public final void runAll(Workspace workspace) {
        forEachChunk(bands * chunksPerBand, shape.cells(), workspace, this);
    }

    @Override
    public final void run(int chunk, Workspace workspace) {
        Strips strips = Strips.of(workspace);
        int top = chunk / chunksPerBand * chunkRows;
        int left = chunk % chunksPerBand * chunkCols;
        int bottom = top + Math.min(chunkRows, shape.rows() - top);
        int right = left + Math.min(chunkCols, shape.cols() - left);
        int stripRows = Math.min(bottom - top, Strips.rowsPerStrip(shape.cols()));
        int stripCols = Math.min(right - left, Strips.CELLS);
        StripProgram fastest = program.fastest(
                (long) (bottom - top) * (right - left), values, strips, top, left, stripRows, stripCols);
        begin(stripRows * stripCols, strips);
        long fetched = streams.isEmpty() || (chunksPerBand > 1 && chunkRows > 1) ? Long.MAX_VALUE : 0;
        for (int row = top, rows; row < bottom; row += rows) {
            rows = Math.min(stripRows, bottom - row);
            for (int col = left, cols; col < right; col += cols) {
                workspace.poll();
                cols = Math.min(stripCols, right - col);
                long position = (long) row * shape.cols() + col;
                if (position >= fetched) {
                    for (DenseMatrix stream : streams) {
                        Prefetch.run(stream.array(), stream.offset() + (int) position, strips);
                    }
                    fetched = position + Prefetch.RUN_CELLS;
                }
                double[] strip = fastest.run(row == top && col == left, target(), values, strips, row, col, rows, cols);
                accept(strip, row, col, rows, cols, workspace);
            }
        }
        end(chunk, left, stripRows, stripCols, strips);
    }

    /** The matrix that takes the cells, in the place of the strips that are passed on. */
    @Nullable
    DenseMatrix target() {
        return null;
    }

    /** Starts a chunk whose largest strip has this many cells. */
    public void begin(int stripCells, Strips strips) {}

    public abstract void accept(double[] strip, int row, int col, int rows, int cols, Workspace workspace);

    /** Ends a chunk that starts at column {@code left} and whose largest strip has this shape. */
    public void end(int chunk, int left, int stripRows, int stripCols, Strips strips) {}

    private static final class Store extends Sweep {
        private final DenseMatrix target;

        Store(StripProgram program, Value[] values, DenseMatrix target) {
            super(program, values, Shape.of(target), rowsPerChunk(target.cols()), CHUNK_CELLS);
            this.target = target;
        }

        @Override
        DenseMatrix target() {
            return target;
        }

        @Override
        public void accept(double[] strip, int row, int col, int rows, int cols, Workspace workspace) {}
    }
}
