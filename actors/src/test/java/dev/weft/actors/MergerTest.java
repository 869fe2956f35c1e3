package dev.weft.actors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Merge;
import dev.weft.loop.result.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.pekko.actor.testkit.typed.javadsl.BehaviorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestInbox;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class MergerTest {
    private record Piece(@Override int output, @Override long bytes) implements Part {}

    private final TestInbox<Coordinator.Command> coordinator = TestInbox.create();
    private final List<Long> applied = new ArrayList<>();

    /** Sends parts of 1, 2 and 3 bytes, from the iterations 10, 20 and 30; the rule's outcome for the second is given. */
    private void mergeThree(Supplier<@Nullable Failure> second) {
        Merge merge = part -> {
            applied.add(part.bytes());
            return part.bytes() == 2 ? second.get() : null;
        };
        BehaviorTestKit<Merger.Apply> merger =
                BehaviorTestKit.create(Worker.asActor(Merger.applying(merge, coordinator.getRef()::tell)));
        for (long bytes = 1; bytes <= 3; bytes++) {
            merger.run(new Merger.Apply(new Piece(0, bytes), 10 * bytes));
        }
    }

    private void expectAcknowledged(@Nullable Failure second) {
        assertThat(coordinator.getAllReceived())
                .containsExactly(
                        new Coordinator.Merged(1, null),
                        new Coordinator.Merged(2, second),
                        new Coordinator.Merged(3, null));
    }

    @Test
    void appliesAndAcknowledgesEachPart() {
        mergeThree(() -> null);
        assertThat(applied).containsExactly(1L, 2L, 3L);
        expectAcknowledged(null);
    }

    @Test
    void appliesNothingAfterAConflict() {
        Failure conflict = new Failure(21, Failure.Kind.CONFLICT, new IllegalStateException());
        mergeThree(() -> conflict);
        assertThat(applied).containsExactly(1L, 2L);
        expectAcknowledged(conflict);
    }

    @Test
    void blamesWhatTheRuleThrowsOnThePartsFirstIteration() {
        OutOfMemoryError full = new OutOfMemoryError();
        mergeThree(() -> {
            throw full;
        });
        expectAcknowledged(Failure.error(20, full));
    }
}
