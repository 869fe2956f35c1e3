package dev.weft.cli.startup;

import static org.assertj.core.api.Assertions.assertThatNoException;

import org.junit.jupiter.api.Test;

class ClassPreloaderTest {
    /** A failure would put a stack trace before the output of any command. */
    @Test
    void runsToItsEnd() {
        assertThatNoException().isThrownBy(ClassPreloader::run);
    }
}
