package dev.weft.io.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * An open file that any thread can read at any position. It stays the same file even if its name is written to. A gzip
 * file reads as its content.
 */
public final class InputFile implements Closeable {
    private static final ByteBuffer GZIP_MAGIC = ByteBuffer.wrap(new byte[] {0x1F, (byte) 0x8B});

    private final DataPath location;
    private final Runnable poll;
    private final @Nullable FileChannel channel;
    private long size;
    private Charset encoding = UTF_8;
    private @Nullable Inflated inflated;

    /**
     * @param poll is run before each read, and may throw to cancel it
     * @param memoryTaken by the files that are open beside this one
     */
    public InputFile(DataPath location, Runnable poll, long memoryTaken) throws IOException {
        requireRegular(location);
        this.location = location;
        this.poll = poll;
        this.channel = FileChannel.open(location.path());
        try {
            size = channel.size();
            // An empty part with such a name was cut before its first bytes.
            if (read(0, 2).equals(GZIP_MAGIC) || (size == 0 && location.isNamedGzip())) {
                hold(Inflated.unpack(this, Allocation.roomForText() - memoryTaken));
            }
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            channel.close();
            throw e;
        }
    }

    /** Stands for a stretch of a file that has been read already. */
    public InputFile(DataPath location, byte[] content) {
        this.location = location;
        this.poll = () -> {};
        this.channel = null;
        this.inflated = new Inflated(content);
        this.size = content.length;
    }

    /**
     * From now on the content is UTF-8.
     *
     * @param unmarked the encoding of a file without a byte-order mark
     * @param memoryTaken by the files that are open beside this one
     */
    public void decode(Charset unmarked, long memoryTaken) throws IOException {
        encoding = Encoding.of(stream(0, size).readNBytes(Encoding.LONGEST_MARK), unmarked);
        if (!encoding.equals(UTF_8)) {
            hold(Inflated.recode(this, encoding, Allocation.roomForText() - memoryTaken));
        }
    }

    private void hold(Inflated content) {
        inflated = content;
        size = content.size();
    }

    /** That of the bytes on the disk. */
    public Charset encoding() {
        return encoding;
    }

    public static void requireRegular(DataPath location) {
        location.requireReadable();
        // Opening a pipe would wait for its writer, and it has no positions.
        if (Files.exists(location.path()) && !Files.isRegularFile(location.path())) {
            throw location.error("this is not a regular file", "keep the data in a file, or in a folder of files");
        }
    }

    public DataPath location() {
        return location;
    }

    public long size() {
        return size;
    }

    public long memoryTaken() {
        return inflated == null ? 0 : size;
    }

    /** Fills the rest of a buffer. */
    private void read(long position, ByteBuffer into) throws IOException {
        poll.run();
        if (inflated != null) {
            inflated.read(position, into);
        }
        for (long at = position; into.hasRemaining(); ) {
            int count = requireNonNull(channel).read(into, at);
            if (count < 0) {
                throw new EOFException("the file shrank while it was read");
            }
            at += count;
        }
    }

    /** Up to {@code length} bytes, as the file allows, in little-endian order. */
    public ByteBuffer read(long position, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(length, size - position));
        read(position, bytes);
        return bytes.flip().order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Holds nothing that needs closing. */
    public InputStream stream(long start, long end) {
        return new InputStream() {
            private long position = start;

            @Override
            public int read() throws IOException {
                return position < end ? InputFile.this.read(position++, 1).get() & 0xFF : -1;
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                if (position == end) {
                    return -1;
                }
                int count = Math.min(length, available());
                InputFile.this.read(position, ByteBuffer.wrap(into, offset, count));
                position += count;
                return count;
            }

            /** By this a gzip stream knows that another member follows. */
            @Override
            public int available() {
                return (int) Math.min(Integer.MAX_VALUE, end - position);
            }
        };
    }

    @Override
    public void close() throws IOException {
        if (channel != null) {
            channel.close();
        }
    }
}
