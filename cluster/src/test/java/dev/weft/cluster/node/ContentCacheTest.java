package dev.weft.cluster.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.serialization.codec.Digest;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ContentCacheTest {
    private final ContentCache<String> cache = new ContentCache<>(6, String::length);

    private static Digest key(int number) {
        return new Digest(0, number);
    }

    @Test
    void dropsWhatWasUsedLongestAgoToStayWithinItsBound() {
        cache.get(key(1), () -> "aa");
        cache.get(key(2), () -> "bb");
        assertThat(cache.get(key(1), () -> "not loaded again")).isEqualTo("aa");
        cache.get(key(3), () -> "ccc");

        assertThat(IntStream.of(1, 2, 3).filter(number -> cache.has(key(number))))
                .containsExactly(1, 3);
        assertThat(cache.get(key(4), () -> "too large")).isEqualTo("too large");
        assertThat(cache.weight()).isEqualTo(5);
    }

    @Test
    void aFailedLoadLeavesTheWayFreeForAnother() {
        assertThatThrownBy(() -> cache.get(key(1), () -> {
                    throw new IllegalStateException("driver gone");
                }))
                .hasMessage("driver gone");

        assertThat(cache.get(key(1), () -> "a")).isEqualTo("a");
    }
}
