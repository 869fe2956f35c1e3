package dev.weft.io.file;

import dev.weft.data.Region;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.runtime.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * A matrix in a file or a folder of parts, cut into splits that can be parsed alone, in any JVM. The whole has been
 * checked, so a split fails only if its bytes have changed.
 *
 * @param name as the script gave it, for messages
 * @param shape that which reading it whole would give
 * @param splits one for each tile
 */
public record SplitFile(String name, Shape shape, Syntax syntax, List<Split> splits) implements Tiles, Serializable {
    /**
     * A stretch of bytes: about 256 KB, or one longer line.
     *
     * @param path absolute, on the machine that made the index
     * @param checksum the CRC-32C of the bytes
     */
    public record Split(String path, long offset, int length, int checksum, Region region) implements Serializable {
        public Split(DataPath file, long offset, int length, int checksum, Region region) {
            // One string for all splits of a file keeps the index small, in memory and on its way.
            this(file.path().toAbsolutePath().toString().intern(), offset, length, checksum, region);
        }
    }

    /** How the bytes of a split spell its cells. */
    public interface Syntax extends Serializable {
        /** Whether loading a split means parsing text. */
        boolean isText();

        Matrix parse(byte[] bytes, Region region, DataPath source) throws IOException;
    }

    /**
     * The cells of a split, dense or sparse. Behind an {@link ExternalMatrix} of this shape, they give a read's bits.
     *
     * @param in stands at the split's offset. Exactly its length is read, and the stream stays open
     * @throws ScriptError if these are not the bytes from which the index was made
     */
    public Matrix parse(Split split, InputStream in) throws IOException {
        DataPath source = new DataPath(name, Path.of(""), Folders.NONE);
        byte[] bytes = new byte[split.length];
        if (in.readNBytes(bytes, 0, bytes.length) < bytes.length
                || checksum(ByteBuffer.wrap(bytes)) != split.checksum) {
            throw source.error(
                    "the file has changed since the script read it",
                    "leave it as it is until the script ends, and give every machine the same copy");
        }
        return syntax.parse(bytes, split.region, source);
    }

    @Override
    public long count() {
        return splits.size();
    }

    @Override
    public Region tile(int number) {
        return splits.get(number).region;
    }

    @Override
    public int tileAt(int row, int col) {
        int low = 0;
        for (int high = splits.size() - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            Region cells = tile(middle);
            if (cells.row() + cells.rows() <= row || (cells.row() <= row && cells.col() + cells.cols() <= col)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Of each buffer up to its limit. */
    public static int checksum(ByteBuffer... buffers) {
        CRC32C crc = new CRC32C();
        for (ByteBuffer buffer : buffers) {
            crc.update(buffer.duplicate().position(0));
        }
        return (int) crc.getValue();
    }
}
