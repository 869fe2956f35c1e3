package dev.weft.serialization.codec;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A message as frames: a length, a checksum of the message so far, and that many bytes. An empty frame ends it. So no
 * damaged byte is ever decoded, and one stream can carry many messages.
 */
public final class Framing {
    public static final int MOST_BYTES = 1 << 16;
    private static final int HEADER_BYTES = 8;

    private Framing() {}

    /** Each write starts a frame. */
    public static final class Out extends OutputStream {
        private final OutputStream target;
        private final CRC32C checksum = new CRC32C();

        public Out(OutputStream target) {
            this.target = target;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int count) throws IOException {
            for (int at = from; at < from + count; at += MOST_BYTES) {
                int length = Math.min(MOST_BYTES, from + count - at);
                checksum.update(bytes, at, length);
                header(length);
                target.write(bytes, at, length);
            }
        }

        public void end() throws IOException {
            header(0);
        }

        private void header(int count) throws IOException {
            target.write(ByteBuffer.allocate(HEADER_BYTES)
                    .putInt(count)
                    .putInt((int) checksum.getValue())
                    .array());
        }
    }

    /** Reads no further than the message's end, and checks even what it skips. */
    public static final class In extends ChunkedInputStream {
        private final InputStream source;
        private final CRC32C checksum = new CRC32C();
        private byte[] frame = new byte[HEADER_BYTES];

        private boolean ended;

        public In(InputStream source) {
            this.source = source;
        }

        @Override
        protected @Nullable ByteBuffer next() throws IOException {
            if (ended) {
                return null;
            }
            fill(HEADER_BYTES);
            ByteBuffer header = ByteBuffer.wrap(frame);
            int count = header.getInt();
            int expected = header.getInt();
            if (count < 0 || count > MOST_BYTES) {
                throw WireException.corrupt("a frame has an impossible length");
            }
            frame = count > frame.length ? new byte[count] : frame;
            fill(count);
            checksum.update(frame, 0, count);
            if ((int) checksum.getValue() != expected) {
                throw WireException.corrupt("its checksum does not match");
            }
            ended = count == 0;
            return ByteBuffer.wrap(frame, 0, count);
        }

        private void fill(int count) throws IOException {
            if (source.readNBytes(frame, 0, count) < count) {
                throw WireException.corrupt("it ends too soon");
            }
        }
    }
}
