package dev.weft.serialization;

import org.jspecify.annotations.Nullable;

/**
 * What two JVMs compare before one works for the other. Send it as two numbers, outside any message, so that every
 * version can read it.
 *
 * @param arithmetic a fingerprint of the bits that this JVM's arithmetic gives
 */
public record Protocol(int version, long arithmetic) {
    /** Goes up whenever an encoding or the meaning of a message changes. */
    public static final int VERSION = 1;

    /** It computes a little, so keep the answer. */
    public static Protocol ofThisJvm() {
        return new Protocol(VERSION, Arithmetic.fingerprint());
    }

    /** Why this JVM cannot talk to the other, or null. */
    public @Nullable String versionObjection(Protocol other) {
        return version == other.version ? null : mismatch(other.version, version);
    }

    /** Why this JVM should not share a loop with the other, or null. */
    public @Nullable String objection(Protocol other) {
        if (version != other.version || arithmetic == other.arithmetic) {
            return versionObjection(other);
        }
        return "the other JVM's arithmetic gives other bits (fingerprint " + Long.toHexString(other.arithmetic)
                + ", here " + Long.toHexString(arithmetic)
                + "); use the same processor family, JDK and JVM options on both";
    }

    static String mismatch(int theirs, int ours) {
        return "the other JVM speaks protocol version " + theirs + ", and this one version " + ours
                + "; run the same release of Weft on both";
    }
}
