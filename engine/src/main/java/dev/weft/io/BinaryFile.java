package dev.weft.io;

import static java.util.Objects.requireNonNull;

import dev.weft.data.DenseMatrix;
import dev.weft.data.Frame;
import dev.weft.data.Grid;
import dev.weft.data.Matrix;
import dev.weft.data.MatrixShape;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.ValueType;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An open file in Weft's binary format. Opening reads the index, and a region then costs only the tiles that it
 * touches. Any number of threads may read at once.
 */
public final class BinaryFile implements AutoCloseable {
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
    BinaryFile(InputFile file) throws IOException {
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
        require(checksum == BinaryLayout.checksum(header, columns, index), "its header or index fails the checksum");

        offsets = new long[tiles + 1];
        entries = new int[tiles];
        checksums = new int[tiles];
        offsets[0] = firstTile;
        readIndex(index);
        require(offsets[tiles] == indexStart, "its tiles do not add up to its length");
        readColumns(columns);
    }

    public static BinaryFile open(DataPath source) {
        try {
            InputFile file = new InputFile(source, () -> {}, 0);
            try {
                return new BinaryFile(file);
            } catch (IOException | ScriptError e) {
                file.close();
                throw e;
            }
        } catch (IOException e) {
            throw source.cannot("read", e);
        }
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

    public int rows() {
        return tiling.rows();
    }

    public int cols() {
        return tiling.cols();
    }

    /** {@link ValueType#MATRIX} or {@link ValueType#FRAME}. */
    public ValueType type() {
        return isFrame ? ValueType.FRAME : ValueType.MATRIX;
    }

    /** The cells of a region that lies within the file's grid. */
    public Grid read(Region region, Workspace workspace) {
        Objects.checkFromIndexSize(region.row(), region.rows(), rows());
        Objects.checkFromIndexSize(region.col(), region.cols(), cols());
        try {
            List<Integer> tiles = tiling.touching(region);
            return isFrame ? readFrame(region, tiles, workspace) : readMatrix(region, tiles, workspace);
        } catch (BufferUnderflowException e) {
            throw damaged("a tile ends too early");
        } catch (IOException e) {
            throw source.cannot("read", e);
        }
    }

    /** Checks every tile of a matrix as {@link #read} does, but keeps no cell. Null if they take no more than so many bytes. */
    @Nullable
    SplitFile index(long mostBytes, Workspace workspace) throws IOException {
        long stored = Arrays.stream(entries).asLongStream().sum();
        if (MatrixShape.inBestFormat(rows(), cols(), stored, stored).bytes() <= mostBytes) {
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
        visitCells(bytes, tile, tile, source, cells::add);
        return CellList.toMatrix(List.of(cells), tile.rows(), tile.cols(), source, workspace);
    }

    private Matrix readMatrix(Region region, List<Integer> tiles, Workspace workspace) throws IOException {
        long mostEntries = 0;
        for (int tile : tiles) {
            mostEntries += entries[tile];
        }
        if (Matrix.prefersSparse(region.rows(), region.cols(), mostEntries)) {
            List<CellList> lists = InParallel.map(workspace, tiles.size(), i -> {
                CellList cells = new CellList();
                visitCells(tiles.get(i), region, cells::add);
                return cells.trimmed();
            });
            return CellList.toMatrix(lists, region.rows(), region.cols(), source, workspace);
        }
        DenseMatrix matrix = Allocation.dense(region.rows(), region.cols(), source);
        InParallel.forEach(workspace, tiles.size(), i -> copyCells(tiles.get(i), region, matrix));
        return Allocation.inBestFormat(matrix, workspace);
    }

    private void copyCells(int number, Region region, DenseMatrix into) throws IOException {
        if (!isDense(number)) {
            visitCells(number, region, into::set);
            return;
        }
        Region tile = tiling.tile(number);
        Region common = requireNonNull(tile.intersect(region));
        Region from = common.relativeTo(tile);
        Region to = common.relativeTo(region);
        DoubleBuffer cells = readTile(number).asDoubleBuffer();
        for (int r = 0; r < common.rows(); r++) {
            cells.get(
                    (from.row() + r) * tile.cols() + from.col(),
                    into.array(),
                    (to.row() + r) * into.cols() + to.col(),
                    common.cols());
        }
    }

    /** Visits what a tile stores within a region, by position in that region. */
    private void visitCells(int number, Region region, NonZeros.Visitor visitor) throws IOException {
        visitCells(readTile(number), tiling.tile(number), region, source, visitor);
    }

    private static void visitCells(
            ByteBuffer bytes, Region place, Region region, DataPath source, NonZeros.Visitor visitor) {
        Region tile = place.relativeTo(region);
        boolean dense = isDense(bytes.remaining(), tile);
        for (int i = 0; bytes.hasRemaining(); i++) {
            int row = dense ? i / tile.cols() : bytes.getInt();
            int col = dense ? i % tile.cols() : bytes.getInt();
            double value = bytes.getDouble();
            if (!isWithin(tile, row, col)) {
                throw damaged(source, "a cell lies outside its tile");
            }
            if (isWithin(region, tile.row() + row, tile.col() + col)) {
                visitor.visit(tile.row() + row, tile.col() + col, value);
            }
        }
    }

    private Frame readFrame(Region region, List<Integer> tiles, Workspace workspace) throws IOException {
        Allocation.checkFrame(region.rows(), region.cols(), source);
        int right = region.col() + region.cols();
        Frame frame = new Frame(region.rows(), names.subList(region.col(), right), schema.subList(region.col(), right));
        InParallel.forEach(workspace, tiles.size(), i -> {
            Region tile = tiling.tile(tiles.get(i)).relativeTo(region);
            ByteBuffer bytes = readTile(tiles.get(i));
            for (int r = tile.row(); r < tile.row() + tile.rows(); r++) {
                for (int c = tile.col(); c < tile.col() + tile.cols(); c++) {
                    Scalar cell = bytes.get() == 0 ? null : BinaryLayout.get(bytes, schema.get(region.col() + c));
                    if (isWithin(region, r, c)) {
                        frame.set(r, c, cell);
                    }
                }
            }
        });
        return frame;
    }

    private static boolean isWithin(Region region, int row, int col) {
        return row >= 0 && row < region.rows() && col >= 0 && col < region.cols();
    }

    private boolean isDense(int tile) {
        return isDense(offsets[tile + 1] - offsets[tile], tiling.tile(tile));
    }

    private static boolean isDense(long length, Region tile) {
        return length % Double.BYTES == 0 && length / Double.BYTES == tile.cells();
    }

    private ByteBuffer readTile(int number) throws IOException {
        ByteBuffer bytes = file.read(offsets[number], (int) (offsets[number + 1] - offsets[number]));
        if (BinaryLayout.checksum(bytes) != checksums[number]) {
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

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw source.cannot("close", e);
        }
    }
}
