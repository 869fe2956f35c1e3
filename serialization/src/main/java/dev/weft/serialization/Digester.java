package dev.weft.serialization;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hashing;
import java.io.OutputStream;
import java.util.List;

/** Hashes what is written to it. */
final class Digester extends OutputStream {
    private final HashStream128 hash = Hashing.xxh3_128().hashStream();

    @Override
    public void write(int value) {
        hash.putByte((byte) value);
    }

    @Override
    public void write(byte[] bytes, int from, int count) {
        hash.putBytes(bytes, from, count);
    }

    static Digest of(List<byte[]> chunks) {
        Digester digester = new Digester();
        chunks.forEach(digester.hash::putBytes);
        return digester.digest();
    }

    Digest digest() {
        HashValue128 value = hash.get();
        return new Digest(value.getMostSignificantBits(), value.getLeastSignificantBits());
    }
}
