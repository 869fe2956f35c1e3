package dev.weft.cluster.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cluster.transport.BlockGrid;
import dev.weft.data.Region;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Shape;
import dev.weft.loop.remote.Slicing;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BlockGridTest {
    @ParameterizedTest
    @EnumSource(Slicing.Format.class)
    void aSourceGivesEverySliceFromTheBlocksThatItOverlapsAndNoOthers(Slicing.Format format) {
        DenseMatrix whole =
                new DenseMatrix(701, 303, new Random(1).doubles(701 * 303).toArray());
        BlockGrid grid = BlockGrid.of(Shape.of(whole), format);
        Random random = new Random(2);
        assertThat(grid.count()).isGreaterThan(20);

        for (int i = 0; i < 50; i++) {
            Region region = new Region(
                    random.nextInt(600), random.nextInt(250), 1 + random.nextInt(101), 1 + random.nextInt(53));
            Set<Integer> fetched = new HashSet<>();
            BlockSource source = new BlockSource(grid, block -> {
                fetched.add(block);
                return whole.slice(grid.region(block)).copy();
            });

            assertThat(source.slice(region).toDense().copy().array())
                    .isEqualTo(whole.slice(region).copy().array());
            assertThat(source.cell(region.row(), region.col())).isEqualTo(whole.get(region.row(), region.col()));
            assertThat(fetched)
                    .containsExactlyInAnyOrderElementsOf(IntStream.range(0, grid.count())
                            .filter(block -> grid.region(block).intersect(region) != null)
                            .boxed()
                            .toList());
        }
    }

    @Test
    void aHugeSparseMatrixHasFewBlocksAndAnEmptyOneNone() {
        for (Slicing.Format format : Slicing.Format.values()) {
            assertThat(BlockGrid.of(new Shape(2_000_000_000, 2_000_000_000, 1000), format)
                            .count())
                    .isBetween(1, 20_000);
            assertThat(BlockGrid.of(new Shape(0, 5, Shape.DENSE), format).count())
                    .isZero();
        }
    }
}
