package dev.weft.io;

import dev.weft.runtime.MemoryGuard;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** The content of a gzip file. It is held in memory, since threads read it at many positions and the disk is not ours. */
final class Inflated {
    private static final int BLOCK_BYTES = 1 << 18;

    /** Any file may grow to this size, and a larger one by this factor. Real tables grow by 2 to 50. */
    private static final long FREE_BYTES = 1L << 30;

    private static final int MAX_GROWTH = 250;

    private final List<byte[]> blocks = new ArrayList<>();
    private long size;

    /** @param room the most memory that the content may take */
    Inflated(InputStream packed, long packedSize, long room, DataPath location) throws IOException {
        long limit = Math.min(room, Math.max(FREE_BYTES, MAX_GROWTH * packedSize));
        try (InputStream in = new GZIPInputStream(packed, BLOCK_BYTES / 4)) {
            for (int count = BLOCK_BYTES; count == BLOCK_BYTES; ) {
                MemoryGuard.charge(BLOCK_BYTES);
                byte[] block = new byte[BLOCK_BYTES];
                count = in.readNBytes(block, 0, BLOCK_BYTES);
                blocks.add(count == BLOCK_BYTES ? block : Arrays.copyOf(block, count));
                size += count;
                if (size > limit) {
                    throw location.error(
                            "this gzip file unpacks to more than the limit of " + (limit >> 20) + " MB",
                            "unpack it first" + (limit == room ? ", or run with a larger heap" : ""));
                }
            }
        } catch (ZipException | EOFException e) {
            throw location.error("this gzip file is damaged or incomplete", "copy or pack it again");
        }
    }

    /** For content that was never packed. */
    Inflated(byte[] content) {
        for (int at = 0; at < content.length; at += BLOCK_BYTES) {
            blocks.add(Arrays.copyOfRange(content, at, at + Math.min(BLOCK_BYTES, content.length - at)));
        }
        size = content.length;
    }

    long size() {
        return size;
    }

    /** Fills the rest of a buffer. */
    void read(long position, ByteBuffer into) {
        for (long at = position; into.hasRemaining(); ) {
            int offset = (int) (at % BLOCK_BYTES);
            int count = Math.min(into.remaining(), BLOCK_BYTES - offset);
            into.put(blocks.get((int) (at / BLOCK_BYTES)), offset, count);
            at += count;
        }
    }
}
