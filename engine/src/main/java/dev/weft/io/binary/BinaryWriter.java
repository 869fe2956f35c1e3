package dev.weft.io.binary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weft.data.Frame;
import dev.weft.data.Grid;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.file.NonZeros;
import dev.weft.io.file.Pipeline;
import dev.weft.io.file.SplitFile;
import dev.weft.io.file.Tiling;
import dev.weft.kernel.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a matrix or a frame in the binary format. */
public final class BinaryWriter {

    private record Tile(ByteBuffer bytes, int entries, int checksum) {
        Tile(ByteBuffer bytes, int entries) {
            this(bytes, entries, SplitFile.checksum(bytes));
        }
    }

    private BinaryWriter() {}

    public static void write(Grid grid, OutputStream out, Workspace workspace) throws IOException {
        Tiling tiling = Tiling.of(grid);
        ByteBuffer columns = grid instanceof Frame frame ? describeColumns(frame) : BinaryLayout.allocate(0);
        ByteBuffer header = BinaryLayout.allocate(BinaryLayout.HEADER_BYTES)
                .put(BinaryLayout.MAGIC.getBytes(ISO_8859_1))
                .putInt(BinaryLayout.VERSION)
                .putInt(grid instanceof Frame ? BinaryLayout.FRAME : BinaryLayout.MATRIX)
                .putInt(tiling.rows())
                .putInt(tiling.cols())
                .putInt(tiling.tileRows())
                .putInt(tiling.tileCols())
                .putInt(columns.limit());
        send(out, header, columns);

        ByteBuffer index = BinaryLayout.allocate(tiling.count() * BinaryLayout.INDEX_ENTRY_BYTES);
        Pipeline<Tile> tiles = new Pipeline<>(
                tile -> {
                    send(out, tile.bytes());
                    index.putInt(tile.bytes().limit()).putInt(tile.entries()).putInt(tile.checksum());
                },
                workspace);
        for (int i = 0; i < tiling.count(); i++) {
            Region tile = tiling.tile(i);
            tiles.add(() -> encode(grid, tile));
        }
        tiles.finish();
        send(out, index, BinaryLayout.allocate(Integer.BYTES).putInt(SplitFile.checksum(header, columns, index)));
    }

    @SuppressWarnings("ByteBufferBackingArray") // Each buffer is a whole array from BinaryLayout.allocate.
    private static void send(OutputStream out, ByteBuffer... buffers) throws IOException {
        for (ByteBuffer buffer : buffers) {
            out.write(buffer.array());
        }
    }

    private static ByteBuffer describeColumns(Frame frame) {
        long size = 0;
        for (String name : frame.names()) {
            size += 1 + BinaryLayout.sizeOf(new StringValue(name));
        }
        ByteBuffer bytes = BinaryLayout.allocate(size);
        for (int c = 0; c < frame.cols(); c++) {
            bytes.put((byte) BinaryLayout.COLUMN_TYPES.indexOf(frame.schema().get(c)));
            BinaryLayout.put(bytes, new StringValue(frame.names().get(c)));
        }
        return bytes;
    }

    private static Tile encode(Grid grid, Region tile) {
        if (grid instanceof ExternalMatrix sliced) {
            return encodeMatrix(sliced.slice(tile), tile.relativeTo(tile));
        }
        return grid instanceof Frame frame ? encodeFrame(frame, tile) : encodeMatrix((Matrix) grid, tile);
    }

    /** As a list of cells if that is shorter. */
    private static Tile encodeMatrix(Matrix matrix, Region tile) {
        int[] entries = {0};
        NonZeros.forEachStored(matrix, tile, (row, col, value) -> entries[0]++);
        if (2L * entries[0] < tile.cells()) {
            ByteBuffer bytes = BinaryLayout.allocate((long) entries[0] * BinaryLayout.SPARSE_ENTRY_BYTES);
            NonZeros.forEachStored(
                    matrix,
                    tile,
                    (row, col, value) -> bytes.putInt(row - tile.row())
                            .putInt(col - tile.col())
                            .putDouble(value));
            return new Tile(bytes, entries[0]);
        }
        ByteBuffer bytes = BinaryLayout.allocate(tile.cells() * Double.BYTES);
        DoubleBuffer cells = bytes.asDoubleBuffer();
        double[] row = new double[tile.cols()];
        for (int r = 0; r < tile.rows(); r++) {
            matrix.readRow(tile.row() + r, tile.col(), row.length, row, 0);
            cells.put(row);
        }
        return new Tile(bytes, entries[0]);
    }

    private static Tile encodeFrame(Frame frame, Region tile) {
        List<@Nullable Scalar> cells = new ArrayList<>();
        long size = tile.cells();
        int entries = 0;
        for (int r = 0; r < tile.rows(); r++) {
            for (int c = 0; c < tile.cols(); c++) {
                Scalar cell = frame.get(tile.row() + r, tile.col() + c);
                cells.add(cell);
                size += cell == null ? 0 : BinaryLayout.sizeOf(cell);
                entries += cell == null ? 0 : 1;
            }
        }
        ByteBuffer bytes = BinaryLayout.allocate(size);
        for (Scalar cell : cells) {
            bytes.put((byte) (cell == null ? 0 : 1));
            if (cell != null) {
                BinaryLayout.put(bytes, cell);
            }
        }
        return new Tile(bytes, entries);
    }
}
