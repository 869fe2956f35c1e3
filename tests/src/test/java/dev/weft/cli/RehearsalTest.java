package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThatNoException;

import org.junit.jupiter.api.Test;

class RehearsalTest {
    /** A failure would put a stack trace before the output of any command. */
    @Test
    void runsToItsEnd() {
        assertThatNoException().isThrownBy(Rehearsal::run);
    }
}
