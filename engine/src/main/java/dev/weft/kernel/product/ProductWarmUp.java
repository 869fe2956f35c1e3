package dev.weft.kernel.product;

import static dev.weft.kernel.product.ProductLoops.DOT_LANES;
import static dev.weft.kernel.product.ProductLoops.DOT_ROWS;
import static dev.weft.kernel.product.ProductLoops.STRIP_COLS;
import static dev.weft.kernel.product.ProductLoops.TILE_COLS;
import static dev.weft.kernel.product.ProductLoops.TILE_ROWS;

/**
 * Short calls of each product loop before its first use.
 *
 * <p>HotSpot compiles a method whose first calls are long twice, for the running loop and then for later calls, and the
 * work crawls until both are done. After enough short calls it compiles the method once. A class for each loop makes
 * that happen once in a JVM, and only for the loops that are used: calling {@code ensure} initialises it.
 *
 * <p>It saves a script with one 1,000 x 1,000 product 75 ms (320 against 391 ms), and one of 200 products with a vector 50 ms.
 */
final class ProductWarmUp {
    /** More than C2 asks for before it counts a method's loops towards compiling the whole of it. */
    private static final int CALLS = 1000;

    /** Enough for C2 to see a loop. */
    private static final int DEPTH = 3;

    private ProductWarmUp() {}

    static final class TileFromRows {
        static {
            double[] zeros = new double[DEPTH * TILE_COLS];
            for (int i = 0; i < CALLS; i++) {
                ProductLoops.tileFromRows(1, TILE_COLS, DEPTH, zeros, 0, 0, zeros, 0, zeros, 0, 0, zeros, 0, 0);
            }
        }

        private TileFromRows() {}

        static void ensure() {}
    }

    static final class TileFromColumns {
        static {
            double[] zeros = new double[DEPTH + TILE_ROWS + TILE_COLS];
            for (int i = 0; i < CALLS; i++) {
                ProductLoops.tileFromColumns(
                        TILE_ROWS, TILE_COLS, DEPTH, zeros, 0, 1, zeros, 0, 1, zeros, 0, 0, zeros, 0, 0);
            }
        }

        private TileFromColumns() {}

        static void ensure() {}
    }

    static final class Strip {
        static {
            double[] zeros = new double[DEPTH + STRIP_COLS];
            for (int i = 0; i < CALLS; i++) {
                ProductLoops.strip(DEPTH, zeros, 0, 1, zeros, 0, 1, zeros, 0);
            }
        }

        private Strip() {}

        static void ensure() {}
    }

    static final class Dots {
        static {
            double[] zeros = new double[(DEPTH + 2 * DOT_ROWS) * DOT_LANES];
            for (int i = 0; i < CALLS; i++) {
                ProductLoops.dots(2, 0, DOT_ROWS, (DEPTH + 1) * DOT_LANES, zeros, 0, 0, zeros, 0, zeros, 0, zeros, 0);
            }
        }

        private Dots() {}

        static void ensure() {}
    }

    static final class ThinDots {
        static {
            double[] zeros = new double[DEPTH * ThinLoops.RUNNING_SUMS];
            for (int i = 0; i < CALLS; i++) {
                ThinLoops.dots(DOT_ROWS, DEPTH, zeros, 0, DOT_LANES + 1, 0, zeros, 0, zeros, zeros);
                ThinLoops.fold(zeros, zeros, 0);
            }
        }

        private ThinDots() {}

        static void ensure() {}
    }
}
