package dev.weft.actors.remote;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.actors.Worker;
import dev.weft.loop.result.Report;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.MemoryGuard;
import java.util.List;
import org.junit.jupiter.api.Test;

class RemoteCoordinatorTest implements RemoteCoordinator.Workers {
    private Throwable explained(Throwable cause) {
        return requireNonNull(RemoteCoordinator.explained(Report.failed(0, cause), 0, this)
                        .failure())
                .cause();
    }

    @Test
    void aFullHeapIsSaidToBeTheWorkers() {
        ScriptError refused = catchThrowableOfType(ScriptError.class, () -> MemoryGuard.charge(1L << 50));

        for (Throwable cause : List.of(refused, new OutOfMemoryError())) {
            assertThat(((ScriptError) explained(cause)).render())
                    .startsWith("error: out of memory")
                    .endsWith(" on far away\nhelp: raise theirs\n");
        }
    }

    @Test
    void anyOtherFailureStaysAsItIs() {
        for (String message : List.of("stopped", "out of memory, says the script", "a remote worker is slow")) {
            ScriptError error = new ScriptError(message, "go on");

            assertThat(explained(error)).isSameAs(error);
        }
    }

    @Override
    public void order(int worker, Worker.Command command) {}

    @Override
    public String heapRemedy() {
        return "raise theirs";
    }

    @Override
    public String placeOf(int worker) {
        return "far away";
    }
}
