package dev.weft.loop.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ReductionTreeTest {
    private static ReductionTree<String> tree() {
        return new ReductionTree<>((left, right) -> "(" + left + " " + right + ")");
    }

    private static @Nullable String reduce(int leaves, BooleanSupplier endsTask) {
        ReductionTree<String> merger = tree();
        ReductionTree<String> worker = tree();
        for (int leaf = 0; leaf < leaves; leaf++) {
            worker.addLeaf(leaf, leaf % 7 == 6 ? null : Integer.toString(leaf));
            if (leaf == leaves - 1 || endsTask.getAsBoolean()) {
                worker.drain().forEach(merger::add);
            }
        }
        return merger.finish();
    }

    @Test
    void pairsSiblingsAndSkipsEmptyLeaves() {
        assertThat(reduce(9, () -> false)).isEqualTo("((((0 1) (2 3)) ((4 5) 7)) 8)");
    }

    @Test
    void taskBoundariesLeaveNoTrace() {
        Random random = new Random(1);
        for (int leaves = 1; leaves < 200; leaves++) {
            assertThat(reduce(leaves, () -> random.nextInt(5) == 0)).isEqualTo(reduce(leaves, () -> false));
        }
    }

    @Test
    void holdsFewNodesOfAnyTask() {
        ReductionTree<String> worker = tree();
        for (int leaf = 1; leaf < 1023; leaf++) {
            worker.addLeaf(leaf, "");
        }
        assertThat(worker.drain()).hasSizeLessThanOrEqualTo(18);
    }

    @Test
    void leavesGrowWithTheLoopAndWithALargeAccumulator() {
        assertThat(ReductionTree.leafSize(1024, 1)).isEqualTo(1);
        assertThat(ReductionTree.leafSize(1025, 1)).isEqualTo(2);
        assertThat(ReductionTree.leafSize(1024, 1 << 20)).isEqualTo(16);
    }
}
