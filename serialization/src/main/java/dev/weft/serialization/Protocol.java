package dev.weft.serialization;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * What two JVMs compare before one works for the other. Send the version outside any message, so that every release can
 * read it.
 *
 * @param arithmetic a fingerprint of the bits that this JVM's arithmetic gives
 */
public record Protocol(int version, String release, long arithmetic) implements Serializable {
    /** Goes up whenever an encoding or the meaning of a message changes. */
    public static final int VERSION = 2;

    /** Two releases may speak one version and still compute differently. */
    public static final String RELEASE = readRelease();

    /** It computes a little, so keep the answer. */
    public static Protocol ofThisJvm() {
        return new Protocol(VERSION, RELEASE, Arithmetic.fingerprint());
    }

    /** Not from the manifest, which a host's fat jar replaces with its own. */
    private static String readRelease() {
        try (InputStream in = requireNonNull(Protocol.class.getResourceAsStream("release.txt"))) {
            return new String(in.readAllBytes(), UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Why this JVM cannot talk to the other, or null. */
    public @Nullable String versionObjection(Protocol other) {
        if (version != other.version) {
            return mismatch(other.version, version);
        }
        return release.equals(other.release)
                ? null
                : "the other JVM runs Weft " + other.release + ", and this one " + release
                        + "; run the same release of Weft on both";
    }

    /** Why this JVM should not share a loop with the other, or null. */
    public @Nullable String objection(Protocol other) {
        if (versionObjection(other) != null || arithmetic == other.arithmetic) {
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
