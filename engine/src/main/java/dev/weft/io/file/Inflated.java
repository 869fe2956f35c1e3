package dev.weft.io.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.runtime.Figures;
import dev.weft.runtime.threads.MemoryGuard;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.zip.ZipException;

/**
 * The content of a gzip file, or the UTF-8 form of a text in another encoding. It is held in memory, since threads read
 * it at many positions and the disk is not ours.
 */
final class Inflated extends OutputStream {
    private static final int BLOCK_BYTES = 1 << 18;

    /** Any file may grow to this size, and a larger one by this factor. Real tables grow by 2 to 50. */
    private static final long FREE_BYTES = 1L << 30;

    private static final int MAX_GROWTH = 250;

    private final List<byte[]> blocks = new ArrayList<>();
    private final long limit;
    private final Supplier<RuntimeException> tooLarge;
    private long size;

    private Inflated(long limit, Supplier<RuntimeException> tooLarge) {
        this.limit = limit;
        this.tooLarge = tooLarge;
    }

    /** For content that was never packed. */
    Inflated(byte[] content) {
        this(Long.MAX_VALUE, IllegalStateException::new);
        write(content, 0, content.length);
    }

    /** @param room the most memory that the content may take */
    static Inflated unpack(InputFile file, long room) throws IOException {
        long limit = Math.min(room, Math.max(FREE_BYTES, MAX_GROWTH * file.size()));
        Inflated content = new Inflated(
                limit,
                () -> file.location()
                        .error(
                                "this gzip file unpacks to more than the limit of " + Figures.megabytes(limit),
                                "unpack it first" + (limit == room ? ", or run with a larger heap" : "")));
        try (GzipMembers in = new GzipMembers(file.stream(0, file.size()))) {
            byte[] buffer = new byte[BLOCK_BYTES];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                content.write(buffer, 0, count);
            }
            requirePadding(file.stream(file.size() - in.leftOver(), file.size()));
        } catch (ZipException | EOFException e) {
            throw file.location().error("this gzip file is damaged or incomplete", "copy or pack it again");
        }
        return content;
    }

    /** Tapes and archives fill their last block with zeros. */
    private static void requirePadding(InputStream rest) throws IOException {
        for (byte[] bytes = rest.readNBytes(BLOCK_BYTES); bytes.length > 0; bytes = rest.readNBytes(BLOCK_BYTES)) {
            if (!Arrays.equals(bytes, new byte[bytes.length])) {
                throw new ZipException();
            }
        }
    }

    static Inflated recode(InputFile file, Charset charset, long room) throws IOException {
        Inflated content = new Inflated(
                room,
                () -> file.location()
                        .error(
                                "text in " + charset + " is converted in memory, and this is past the limit of "
                                        + Figures.megabytes(room),
                                "convert it to UTF-8 first, or run with a larger heap"));
        try (Writer out = new OutputStreamWriter(content, UTF_8)) {
            Encoding.reader(file.stream(0, file.size()), charset).transferTo(out);
        }
        return content;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        if (size + length > limit) {
            throw tooLarge.get();
        }
        for (int done = 0; done < length; ) {
            int used = (int) (size % BLOCK_BYTES);
            int count = Math.min(length - done, BLOCK_BYTES - used);
            System.arraycopy(bytes, offset + done, lastBlock(used, used + count), used, count);
            done += count;
            size += count;
        }
    }

    /** The first block grows as it is filled, since a folder may have thousands of small parts. */
    private byte[] lastBlock(int used, int needed) {
        if (used == 0) {
            blocks.add(new byte[0]);
        }
        int last = blocks.size() - 1;
        if (blocks.get(last).length < needed) {
            int length = last > 0 ? BLOCK_BYTES : Math.min(BLOCK_BYTES, needed + used);
            MemoryGuard.charge(length);
            blocks.set(last, Arrays.copyOf(blocks.get(last), length));
        }
        return blocks.get(last);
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
