package dev.weft.io;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;

/** An open file that any thread can read at any position. It stays the same file even if its name is written to. */
final class InputFile implements Closeable {
    private final DataPath location;
    private final FileChannel channel;
    private final long size;

    InputFile(DataPath location) throws IOException {
        // Opening a pipe would wait for its writer, and it has no positions.
        if (Files.exists(location.path()) && !Files.isRegularFile(location.path())) {
            throw location.error("this is not a regular file", "keep the data in a file, or in a folder of files");
        }
        this.location = location;
        this.channel = FileChannel.open(location.path());
        this.size = channel.size();
    }

    DataPath location() {
        return location;
    }

    long size() {
        return size;
    }

    /** Fills the rest of a buffer. */
    void read(long position, ByteBuffer into) throws IOException {
        for (long at = position; into.hasRemaining(); ) {
            int count = channel.read(into, at);
            if (count < 0) {
                throw new EOFException("the file shrank while it was read");
            }
            at += count;
        }
    }

    /** Up to {@code length} bytes, as the file allows, in little-endian order. */
    ByteBuffer read(long position, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(length, size - position));
        read(position, bytes);
        return bytes.flip().order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
