package dev.weft.kernel.reorganisation;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Stretches;
import dev.weft.kernel.Workspace;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.apache.commons.rng.core.source64.XoRoShiRo128PlusPlus;
import org.apache.commons.rng.sampling.distribution.ContinuousSampler;
import org.apache.commons.rng.sampling.distribution.DiscreteSampler;
import org.apache.commons.rng.sampling.distribution.PoissonSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/** Random cells. Each fixed stretch of a matrix has its own stream, so the seed and the shape decide every bit. */
public final class RandomMatrices {
    /** How cells are distributed. */
    public interface Law {
        void draw(UniformRandomProvider stream, double[] into, int from, int until);
    }

    public record Uniform(double min, double max) implements Law {
        @Override
        public void draw(UniformRandomProvider stream, double[] into, int from, int until) {
            double range = max - min;
            for (int i = from; i < until; i++) {
                into[i] = min + range * stream.nextDouble();
            }
        }
    }

    public record StandardNormal() implements Law {
        @Override
        public void draw(UniformRandomProvider stream, double[] into, int from, int until) {
            ContinuousSampler sampler = ZigguratSampler.NormalizedGaussian.of(stream);
            for (int i = from; i < until; i++) {
                into[i] = sampler.sample();
            }
        }
    }

    public record Poisson(double mean) implements Law {
        /** The largest that the sampler takes. */
        public static final double MOST_MEAN = 1e9;

        @Override
        public void draw(UniformRandomProvider stream, double[] into, int from, int until) {
            DiscreteSampler sampler = PoissonSampler.of(stream, mean);
            for (int i = from; i < until; i++) {
                into[i] = sampler.sample();
            }
        }
    }

    private static final int CELLS_PER_STREAM = 1 << 13;

    /** Past this many candidates per draw, retrying repeats is cheaper than listing all candidates. */
    private static final int MOST_SHUFFLED_PER_DRAW = 4;

    private RandomMatrices() {}

    /** Each cell is drawn with a chance of {@code density}, and is zero otherwise. */
    public static Matrix of(int rows, int cols, Law law, double density, long seed, Workspace workspace) {
        if (density == 0 || (law instanceof Uniform uniform && uniform.min() == 0 && uniform.max() == 0)) {
            return Fills.constant(rows, cols, 0, workspace);
        }
        long expected = (long) (density * rows * cols);
        if (expected <= Matrix.MAX_STORED && Matrix.prefersSparse(rows, cols, expected)) {
            return sparse(
                    new SparseMatrix.Builder(rows, cols, expected + expected / 32),
                    rows,
                    cols,
                    law,
                    density,
                    stream(seed, 0),
                    workspace);
        }
        DenseMatrix result = workspace.takeMatrix(rows, cols);
        double[] cells = result.array();
        int streams = (int) ((cells.length + (long) CELLS_PER_STREAM - 1) / CELLS_PER_STREAM);
        Stretches.forEach(streams, CELLS_PER_STREAM, workspace, (first, last) -> {
            for (int number = first; number < last; number++) {
                UniformRandomProvider stream = stream(seed, number);
                int from = number * CELLS_PER_STREAM;
                int until = from + Math.min(CELLS_PER_STREAM, cells.length - from);
                law.draw(stream, cells, from, until);
                if (density < 1) {
                    thin(stream, cells, from, until, density);
                }
            }
        });
        return result;
    }

    private static void thin(UniformRandomProvider stream, double[] cells, int from, int until, double density) {
        for (int i = from; i < until; i++) {
            cells[i] = stream.nextDouble() < density ? cells[i] : 0;
        }
    }

    /** Jumps from one non-zero to the next: the gaps are geometric, which is a truncated exponential draw. */
    private static Matrix sparse(
            SparseMatrix.Builder result,
            int rows,
            int cols,
            Law law,
            double density,
            UniformRandomProvider stream,
            Workspace workspace) {
        ContinuousSampler exponential = ZigguratSampler.Exponential.of(stream);
        double meanGap = -1 / StrictMath.log1p(-density);
        double[] drawn = new double[256];
        long cells = (long) rows * cols;
        long cell = -1;
        while (true) {
            workspace.poll();
            law.draw(stream, drawn, 0, drawn.length);
            for (double value : drawn) {
                double gap = meanGap * exponential.sample();
                if (!(gap < (double) (cells - cell - 1))) {
                    return result.build();
                }
                cell += 1 + (long) gap;
                result.add((int) (cell / cols), (int) (cell % cols), value);
            }
        }
    }

    /** A column of whole numbers from 1 to {@code range}, which may repeat. */
    public static Matrix sampleWithRepeats(long range, int size, long seed, Workspace workspace) {
        UniformRandomProvider stream = stream(seed, 0);
        double[] drawn = workspace.take(size);
        Stretches.inOrder(0, size, workspace, (from, until) -> {
            for (int i = from; i < until; i++) {
                drawn[i] = (double) (1 + below(range, stream));
            }
        });
        return DenseMatrix.column(drawn);
    }

    /** A column of different whole numbers from 1 to {@code range}, in random order. */
    public static Matrix sampleDistinct(long range, int size, long seed, Workspace workspace) {
        double[] drawn = workspace.take(size);
        if (range <= Math.min(Matrix.MAX_STORED, (long) MOST_SHUFFLED_PER_DRAW * size)) {
            shuffle((int) range, stream(seed, 0), drawn, workspace);
        } else {
            drawUntilNew(range, stream(seed, 0), drawn, workspace);
        }
        return DenseMatrix.column(drawn);
    }

    private static void shuffle(int range, UniformRandomProvider stream, double[] into, Workspace workspace) {
        // Each candidate is stored as its distance from its place, so that zeros are the starting order.
        int[] shifts = new int[range];
        Stretches.inOrder(0, into.length, workspace, (from, until) -> {
            for (int i = from; i < until; i++) {
                int chosen = i + (int) below(range - i, stream);
                into[i] = chosen + shifts[chosen] + 1;
                shifts[chosen] = i + shifts[i] - chosen;
            }
        });
    }

    private static void drawUntilNew(long range, UniformRandomProvider stream, double[] into, Workspace workspace) {
        // An open hash table. Random numbers are their own hashes.
        long[] seen = new long[(int) Math.min(Matrix.MAX_STORED, 2L * into.length + 1)];
        Stretches.inOrder(0, into.length, workspace, (from, until) -> {
            for (int count = from; count < until; ) {
                long number = 1 + below(range, stream);
                int slot = (int) (number % seen.length);
                while (seen[slot] != 0 && seen[slot] != number) {
                    slot = slot + 1 == seen.length ? 0 : slot + 1;
                }
                if (seen[slot] == 0) {
                    seen[slot] = number;
                    into[count++] = (double) number;
                }
            }
        });
    }

    private static long below(long bound, UniformRandomProvider stream) {
        return bound <= Integer.MAX_VALUE ? stream.nextInt((int) bound) : stream.nextLong(bound);
    }

    private static UniformRandomProvider stream(long seed, int number) {
        // Mixed first, so that stream 1 of one seed is not stream 0 of the next.
        SplitMix64 state = new SplitMix64(new SplitMix64(seed).nextLong() + number);
        return new XoRoShiRo128PlusPlus(state.nextLong(), state.nextLong());
    }
}
