package dev.weft.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EntryTreeTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 32, 33, 1000, 1024, 1025})
    void changesAndGrowsLikeAListAndLeavesOldVersions(int size) {
        Random random = new Random(size);
        List<Value> expected = new ArrayList<>(Collections.nCopies(size, new IntValue(-1)));
        EntryTree first = EntryTree.of(expected);
        EntryTree tree = first;
        for (int step = 0; step < 3000; step++) {
            int index = random.nextBoolean() ? expected.size() : random.nextInt(expected.size() + 1);
            if (index == expected.size()) {
                expected.add(new IntValue(step));
            } else {
                expected.set(index, new IntValue(step));
            }
            tree = tree.with(index, new IntValue(step));
        }
        assertThat(tree).isEqualTo(expected);
        assertThat(first).isEqualTo(Collections.nCopies(size, new IntValue(-1)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 40, 1024, 5000})
    void worksAsAQueueFromEitherEnd(int size) {
        Random random = new Random(size);
        List<Value> expected = new ArrayList<>(Collections.nCopies(size, new IntValue(-1)));
        EntryTree first = EntryTree.of(expected);
        EntryTree tree = first;
        for (int step = 0; step < 3 * size; step++) {
            for (int i = 0; i < 2; i++) {
                expected.add(new IntValue(step));
                tree = tree.with(tree.size(), new IntValue(step));
            }
            int from = random.nextInt(3);
            tree = tree.range(from, from + expected.size() - 2);
            expected.subList(from + expected.size() - 2, expected.size()).clear();
            expected.subList(0, from).clear();
            assertThat(tree.get(0)).isEqualTo(expected.get(0));
        }
        assertThat(tree).isEqualTo(expected);
        assertThat(first).isEqualTo(Collections.nCopies(size, new IntValue(-1)));
    }
}
