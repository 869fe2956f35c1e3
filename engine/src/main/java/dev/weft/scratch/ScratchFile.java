package dev.weft.scratch;

import dev.weft.loop.result.Patch;
import dev.weft.runtime.Reasons;
import dev.weft.runtime.ScriptError;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjLongConsumer;

/**
 * Patches in a file that only its owner can open. Where the system allows it, the file loses its name as soon as it is
 * open, so it goes with the process however that ends. Any thread may call.
 */
final class ScratchFile {
    /** A patch in the file, and the position of the one that it was chained to. */
    record Link(Patch patch, long previous) {}

    static final long NONE = -1;
    private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;

    private final Path folder;
    private final PatchCodec codec;
    private final ObjLongConsumer<String> counters;
    private final FileChannel channel;
    private final AtomicLong size = new AtomicLong();

    ScratchFile(Path folder, PatchCodec codec, ObjLongConsumer<String> counters) {
        this.folder = folder;
        this.codec = codec;
        this.counters = counters;
        try {
            this.channel = FileChannel.open(
                    Files.createTempFile(folder, "weft-", ".scratch"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw cannot("make", e);
        }
        counters.accept("scratch files", 1);
    }

    /** Returns the patch's position. */
    long append(Patch patch, long previous) {
        byte[] bytes = codec.encode(patch);
        ByteBuffer link = ByteBuffer.allocate(HEADER_BYTES + bytes.length);
        link.putLong(previous).putInt(bytes.length).put(bytes).flip();
        long position = size.getAndAdd(link.limit());
        try {
            while (link.hasRemaining()) {
                channel.write(link, position + link.position());
            }
        } catch (IOException e) {
            throw cannot("write", e);
        }
        counters.accept("scratch bytes written", link.limit());
        return position;
    }

    Link read(long position) {
        ByteBuffer header = ByteBuffer.wrap(read(position, HEADER_BYTES));
        long previous = header.getLong();
        return new Link(codec.decode(read(position + HEADER_BYTES, header.getInt())), previous);
    }

    private byte[] read(long position, int length) {
        byte[] bytes = new byte[length];
        try {
            for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
                if (channel.read(rest, position + rest.position()) < 0) {
                    throw new EOFException("it has been cut short");
                }
            }
        } catch (IOException e) {
            throw cannot("read", e);
        }
        return bytes;
    }

    long size() {
        return size.get();
    }

    void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw cannot("close", e);
        }
    }

    private ScriptError cannot(String verb, IOException cause) {
        return new ScriptError(
                "cannot " + verb + " a scratch file in " + folder + ": " + Reasons.of(cause),
                "free some space there, or name a writable folder with more room, as in --scratch DIR");
    }
}
