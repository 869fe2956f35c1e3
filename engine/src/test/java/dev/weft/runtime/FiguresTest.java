package dev.weft.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiguresTest {
    @ParameterizedTest
    @CsvSource({
        "0, 0",
        "999, 999 ns",
        "1000, 1.00 µs",
        "12345, 12.3 µs",
        "999600, 1.00 ms",
        "9996000000, 10.0 s",
        "99960000000, 1 min 40 s",
        "7500000000000, 2 h 5 min"
    })
    void aTimeHasThreeDigitsInTheUnitThatSuitsIt(long nanos, String text) {
        assertThat(Figures.time(nanos)).isEqualTo(text);
    }

    @Test
    void theHeapCountsInPowersOfTwoAndDataInMillions() {
        assertThat(Figures.megabytes(256L << 20)).isEqualTo("256 MB");
    }

    @Test
    void numbersKeepTheirZeros() {
        assertThat(Figures.count(1_002_030)).isEqualTo("1,002,030");
        assertThat(Figures.fixed(3.0496, 3)).isEqualTo("3.050");
        assertThat(Figures.rounded(0.00123456)).isEqualTo("0.00123");
    }
}
