package dev.weft.io.file;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** Writes a new file in steps short enough to be cancelled. */
public final class OutputFile extends OutputStream {
    private static final int STEP_BYTES = 1 << 18;

    /** One wait for the disk cannot be cancelled, so it is kept short. */
    private static final int MOST_UNFORCED_BYTES = 8 << 20;

    private final FileChannel channel;
    private final boolean forces;
    private final Runnable poll;
    private long unforced;

    /** @param forces whether the bytes must be on the disk once the file is closed */
    public OutputFile(Path file, boolean forces, Runnable poll) throws IOException {
        this.channel = FileChannel.open(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
        this.forces = forces;
        this.poll = poll;
    }

    /** On digits, the fastest level packs nearly as well as the others. */
    public static OutputStream gzipped(OutputStream out) throws IOException {
        return new GZIPOutputStream(out, STEP_BYTES / 4) {
            {
                def.setLevel(Deflater.BEST_SPEED);
            }
        };
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            poll.run();
            int count = channel.write(ByteBuffer.wrap(bytes, offset + done, Math.min(STEP_BYTES, length - done)));
            done += count;
            unforced += count;
            if (forces && unforced > MOST_UNFORCED_BYTES) {
                channel.force(false);
                unforced = 0;
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            if (forces && channel.isOpen()) {
                channel.force(false);
            }
        }
    }
}
