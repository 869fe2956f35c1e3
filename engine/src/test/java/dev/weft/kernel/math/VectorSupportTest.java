package dev.weft.kernel.math;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.kernel.strip.LaneLoops;
import dev.weft.kernel.strip.LoopChooser;
import org.junit.jupiter.api.Test;

/** The build runs this with and without the module. */
class VectorSupportTest {
    @Test
    void followsTheModulesOfTheJvm() {
        assertThat(VectorSupport.isAvailable())
                .isEqualTo(ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent());
    }

    @Test
    void aLongRunningLoopTakesVectorsOnlyIfThereAreAny() {
        for (LoopChooser.Loop loop : LoopChooser.Loop.values()) {
            LaneLoops chosen = new LoopChooser().choose(loop, Integer.MAX_VALUE);

            assertThat(chosen.getClass() != LaneLoops.class).isEqualTo(VectorSupport.isAvailable());
        }
    }
}
