package dev.weft.io.binary;

import dev.weft.data.Frame;
import dev.weft.data.Grid;
import dev.weft.data.Region;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.io.coordinate.CellList;
import dev.weft.io.coordinate.Repeats;
import dev.weft.io.file.Allocation;
import dev.weft.io.file.Census;
import dev.weft.io.file.DataPath;
import dev.weft.io.file.InParallel;
import dev.weft.io.file.InputFile;
import dev.weft.io.file.NonZeros;
import dev.weft.io.file.SplitFile;
import dev.weft.io.file.Tiling;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a file in Weft's binary format, whole or as an index of its tiles. */
public final class BinaryFile {
    private final InputFile file;
    private final DataPath source;
    private final boolean isFrame;
    private final Tiling tiling;
    private final List<String> names = new ArrayList<>();
    private final List<ValueType> schema = new ArrayList<>();

    /** Tile i is the bytes from {@code offsets[i]} up to {@code offsets[i + 1]}. */
    private final long[] offsets;

    private final int[] entries;
    private final int[] checksums;

    /** Every size is held against the file's length before anything is allocated for it. */
    public BinaryFile(InputFile file) throws IOException {
        this.file = file;
        this.source = file.location();
        ByteBuffer header = readHeader();
        int kind = header.getInt();
        isFrame = kind == BinaryLayout.FRAME;
        tiling = new Tiling(header.getInt(), header.getInt(), header.getInt(), header.getInt());
        int columnBytes = header.getInt();
        require(isFrame || kind == BinaryLayout.MATRIX, "its header is invalid");
        require(
                Math.min(rows(), cols()) >= 0 && Math.max(rows(), cols()) <= Matrix.MAX_STORED,
                "its header is invalid");
        require(tiling.tileRows() > 0 && tiling.tileCols() > 0 && columnBytes >= 0, "its header is invalid");

        long firstTile = (long) BinaryLayout.HEADER_BYTES + columnBytes;
        long room = file.size() - Integer.BYTES - firstTile;
        require(
                room >= 0 && tiling.count() <= Math.min(room, Matrix.MAX_STORED) / BinaryLayout.INDEX_ENTRY_BYTES,
                "it is too short for its size");
        int tiles = (int) tiling.count();
        long indexStart = firstTile + room - (long) tiles * BinaryLayout.INDEX_ENTRY_BYTES;
        ByteBuffer columns = file.read(BinaryLayout.HEADER_BYTES, columnBytes);
        ByteBuffer index = file.read(indexStart, tiles * BinaryLayout.INDEX_ENTRY_BYTES);
        int checksum = file.read(file.size() - Integer.BYTES, Integer.BYTES).getInt();
        require(checksum == SplitFile.checksum(header, columns, index), "its header or index fails the checksum");

        offsets = new long[tiles + 1];
        entries = new int[tiles];
        checksums = new int[tiles];
        offsets[0] = firstTile;
        readIndex(index);
        require(offsets[tiles] == indexStart, "its tiles do not add up to its length");
        readColumns(columns);
    }

    /** Returns the header, positioned after the version. */
    private ByteBuffer readHeader() throws IOException {
        if (!BinaryLayout.startsWithMagic(file)) {
            throw source.error(
                    "this is not a file in Weft's binary format",
                    "name its real format with format=; have SystemDS write csv, text or mm, since its binary format is another");
        }
        ByteBuffer header = file.read(0, BinaryLayout.HEADER_BYTES);
        require(header.limit() == BinaryLayout.HEADER_BYTES, "it ends within its header");
        int version = header.position(BinaryLayout.MAGIC.length()).getInt();
        if (version != BinaryLayout.VERSION) {
            throw source.error(
                    "this file has version " + version + " of the binary format, and this Weft reads version "
                            + BinaryLayout.VERSION,
                    "read it with the version of Weft that wrote it, or a later one");
        }
        return header;
    }

    private void readIndex(ByteBuffer index) {
        for (int i = 0; i < entries.length; i++) {
            int length = index.getInt();
            offsets[i + 1] = offsets[i] + length;
            entries[i] = index.getInt();
            checksums[i] = index.getInt();
            long cells = tiling.tile(i).cells();
            boolean fits = isFrame
                    ? length >= cells
                    : isDense(i) || length == (long) entries[i] * BinaryLayout.SPARSE_ENTRY_BYTES;
            require(fits && entries[i] >= 0 && entries[i] <= cells, "its index is invalid");
        }
    }

    private void readColumns(ByteBuffer columns) {
        try {
            for (int c = 0; isFrame && c < cols(); c++) {
                int type = columns.get();
                require(type >= 0 && type < BinaryLayout.COLUMN_TYPES.size(), "a column has an unknown type");
                schema.add(BinaryLayout.COLUMN_TYPES.get(type));
                names.add(BinaryLayout.get(columns, ValueType.STRING).text());
            }
        } catch (BufferUnderflowException e) {
            throw damaged("its list of columns ends too early");
        }
    }

    private int rows() {
        return tiling.rows();
    }

    private int cols() {
        return tiling.cols();
    }

    /** {@link ValueType#MATRIX} or {@link ValueType#FRAME}. */
    public ValueType type() {
        return isFrame ? ValueType.FRAME : ValueType.MATRIX;
    }

    public Grid read(Workspace workspace) throws IOException {
        try {
            return isFrame ? readFrame(workspace) : readMatrix(workspace);
        } catch (BufferUnderflowException e) {
            throw damaged("a tile ends too early");
        }
    }

    private long stored() {
        long stored = 0;
        for (int count : entries) {
            stored += count;
        }
        return stored;
    }

    /** Checks every tile of a matrix as {@link #read} does, but keeps no cell. Null if they take no more than so many bytes. */
    public @Nullable SplitFile index(long mostBytes, Workspace workspace) throws IOException {
        long stored = stored();
        if (Shape.inBestFormat(rows(), cols(), stored, stored).bytes() <= mostBytes) {
            return null;
        }
        Census census = new Census();
        List<SplitFile.Split> splits = InParallel.map(workspace, entries.length, i -> {
            ByteBuffer bytes = readTile(i);
            census.add(decode(bytes, tiling.tile(i), source, workspace));
            return new SplitFile.Split(source, offsets[i], bytes.limit(), checksums[i], tiling.tile(i));
        });
        return new SplitFile(source.name(), census.shape(rows(), cols()), new BinarySplits(), splits);
    }

    /** One tile of a matrix, from its bytes. */
    static Matrix decode(ByteBuffer bytes, Region tile, DataPath source, Workspace workspace) {
        if (isDense(bytes.remaining(), tile)) {
            DenseMatrix cells = Allocation.dense(tile.rows(), tile.cols(), source);
            bytes.asDoubleBuffer().get(cells.array());
            return cells;
        }
        CellList cells = new CellList();
        visitCells(bytes, tile.relativeTo(tile), source, cells::add);
        return CellList.toMatrix(
                List.of(cells), tile.rows(), tile.cols(), Repeats.mustAgree(source), source, workspace);
    }

    private Matrix readMatrix(Workspace workspace) throws IOException {
        if (Matrix.prefersSparse(rows(), cols(), stored())) {
            List<CellList> lists = InParallel.map(workspace, entries.length, i -> {
                CellList cells = new CellList();
                visitCells(readTile(i), tiling.tile(i), source, cells::add);
                return cells.trimmed();
            });
            return CellList.toMatrix(lists, rows(), cols(), Repeats.mustAgree(source), source, workspace);
        }
        DenseMatrix matrix = Allocation.dense(rows(), cols(), source);
        InParallel.forEach(workspace, entries.length, i -> copyCells(i, matrix));
        return Allocation.inBestFormat(matrix, workspace);
    }

    private void copyCells(int number, DenseMatrix into) throws IOException {
        Region tile = tiling.tile(number);
        if (!isDense(number)) {
            visitCells(readTile(number), tile, source, into::set);
            return;
        }
        DoubleBuffer cells = readTile(number).asDoubleBuffer();
        for (int r = tile.row(); r < tile.row() + tile.rows(); r++) {
            cells.get(into.array(), r * into.cols() + tile.col(), tile.cols());
        }
    }

    private static void visitCells(ByteBuffer bytes, Region tile, DataPath source, NonZeros.Visitor visitor) {
        boolean dense = isDense(bytes.remaining(), tile);
        for (int i = 0; bytes.hasRemaining(); i++) {
            int row = dense ? i / tile.cols() : bytes.getInt();
            int col = dense ? i % tile.cols() : bytes.getInt();
            if (row < 0 || row >= tile.rows() || col < 0 || col >= tile.cols()) {
                throw damaged(source, "a cell lies outside its tile");
            }
            visitor.visit(tile.row() + row, tile.col() + col, bytes.getDouble());
        }
    }

    private Frame readFrame(Workspace workspace) throws IOException {
        Allocation.checkFrame(rows(), cols(), source);
        Frame frame = new Frame(rows(), names, schema);
        InParallel.forEach(workspace, entries.length, i -> {
            Region tile = tiling.tile(i);
            ByteBuffer bytes = readTile(i);
            for (int r = tile.row(); r < tile.row() + tile.rows(); r++) {
                for (int c = tile.col(); c < tile.col() + tile.cols(); c++) {
                    frame.set(r, c, bytes.get() == 0 ? null : BinaryLayout.get(bytes, schema.get(c)));
                }
            }
        });
        return frame;
    }

    private boolean isDense(int tile) {
        return isDense(offsets[tile + 1] - offsets[tile], tiling.tile(tile));
    }

    private static boolean isDense(long length, Region tile) {
        return length % Double.BYTES == 0 && length / Double.BYTES == tile.cells();
    }

    private ByteBuffer readTile(int number) throws IOException {
        ByteBuffer bytes = file.read(offsets[number], (int) (offsets[number + 1] - offsets[number]));
        if (SplitFile.checksum(bytes) != checksums[number]) {
            Region tile = tiling.tile(number);
            throw damaged(
                    "the tile from row " + (tile.row() + 1) + ", column " + (tile.col() + 1) + " fails its checksum");
        }
        return bytes;
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw damaged(otherwise);
        }
    }

    private ScriptError damaged(String symptom) {
        return damaged(source, symptom);
    }

    private static ScriptError damaged(DataPath source, String symptom) {
        return source.error("the file is damaged or incomplete: " + symptom, "copy or write it again");
    }
}
