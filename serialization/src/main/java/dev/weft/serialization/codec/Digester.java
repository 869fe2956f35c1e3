package dev.weft.serialization.codec;

import com.dynatrace.hash4j.hashing.HashSink;
import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hashing;
import java.io.OutputStream;
import java.util.List;

/** Hashes what is written to it. */
public final class Digester extends OutputStream {
    private final HashStream128 hash = Hashing.xxh3_128().hashStream();

    @Override
    public void write(int value) {
        hash.putByte((byte) value);
    }

    @Override
    public void write(byte[] bytes, int from, int count) {
        hash.putBytes(bytes, from, count);
    }

    public static Digest of(List<byte[]> chunks) {
        Digester digester = new Digester();
        chunks.forEach(digester.hash::putBytes);
        return digester.digest();
    }

    public static void putPrimitives(HashSink hash, Object array) {
        if (array instanceof double[] doubles) {
            hash.putDoubleArray(doubles);
        } else if (array instanceof float[] floats) {
            hash.putFloatArray(floats);
        } else if (array instanceof long[] longs) {
            hash.putLongArray(longs);
        } else if (array instanceof int[] ints) {
            hash.putIntArray(ints);
        } else if (array instanceof short[] shorts) {
            hash.putShortArray(shorts);
        } else if (array instanceof char[] chars) {
            hash.putCharArray(chars);
        } else if (array instanceof byte[] bytes) {
            hash.putByteArray(bytes);
        } else {
            hash.putBooleanArray((boolean[]) array);
        }
    }

    public Digest digest() {
        return digest(hash);
    }

    public static Digest digest(HashStream128 hash) {
        HashValue128 value = hash.get();
        return new Digest(value.getMostSignificantBits(), value.getLeastSignificantBits());
    }
}
