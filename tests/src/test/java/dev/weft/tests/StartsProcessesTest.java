package dev.weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class StartsProcessesTest {
    @Test
    @Timeout(60)
    void endsEvenAGrandchildThatIgnoresSignals() throws Exception {
        Process shell = new ProcessBuilder("sh", "-c", "trap '' HUP INT TERM; sleep 100 & echo $!; wait").start();
        ProcessHandle grandchild =
                ProcessHandle.of(Long.parseLong(shell.inputReader().readLine())).orElseThrow();

        StartsProcesses.Cleanup.endProcesses();

        assertThat(shell.isAlive()).isFalse();
        // Not isAlive, which holds until the system has reaped the orphan.
        while (grandchild.info().command().isPresent()) {
            Thread.sleep(5);
        }
    }
}
