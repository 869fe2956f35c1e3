package dev.weft.serialization.codec;

import java.util.HexFormat;

/** A 128-bit hash of content (XXH3). It guards against accidents, not against someone who sets out to forge one. */
public record Digest(long high, long low) {
    @Override
    public String toString() {
        return HexFormat.of().toHexDigits(high) + HexFormat.of().toHexDigits(low);
    }
}
