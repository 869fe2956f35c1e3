package dev.weft.cluster.transport;

/** A piece of one of a session's streams, small enough for a frame of Pekko's. */
public record Chunk(long stream, Ending ending, byte[] bytes) {
    public static final int MOST_BYTES = 128 << 10;

    enum Ending {
        MORE,
        LAST,
        /** The sender has given the stream up. */
        BROKEN
    }

    static Chunk of(long stream, byte[] bytes, boolean last) {
        return new Chunk(stream, last ? Ending.LAST : Ending.MORE, bytes);
    }

    static Chunk broken(long stream) {
        return new Chunk(stream, Ending.BROKEN, new byte[0]);
    }
}
