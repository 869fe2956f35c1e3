package dev.weft.kernel.strip;

import dev.weft.kernel.math.ExpLog;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** {@link LaneLoops} on the Vector API. Loops that write a strip run on into its padding, so they need no tail. */
final class VectorLaneLoops extends LaneLoops {
    private static final VectorSpecies<Double> SPECIES =
            DoubleVector.SPECIES_PREFERRED.length() > LANES ? DoubleVector.SPECIES_512 : DoubleVector.SPECIES_PREFERRED;
    private static final int WIDTH = SPECIES.length();

    /** Java 17 on x86 has no instructions for masks of two lanes, and its stand-in is far slower than a plain loop. */
    private static final boolean HAS_MASKS = WIDTH > 2;

    /**
     * A vector that is loaded or carried round a loop is cast to this. Otherwise the JIT learns its class only from
     * profiles inside the JDK, and if those are still too young it allocates every vector, for good. The casts are
     * written out because a helper that was not inlined would do the same harm.
     */
    private static final Class<? extends DoubleVector> EXACT =
            DoubleVector.zero(SPECIES).getClass();

    @Override
    void compare(double[] a, double[] b, double[] outcomes, double[] out, int n) {
        if (!HAS_MASKS) {
            super.compare(a, b, outcomes, out, n);
            return;
        }
        DoubleVector unordered = EXACT.cast(DoubleVector.broadcast(SPECIES, outcomes[UNORDERED]));
        DoubleVector less = EXACT.cast(DoubleVector.broadcast(SPECIES, outcomes[LESS]));
        DoubleVector equal = EXACT.cast(DoubleVector.broadcast(SPECIES, outcomes[EQUAL]));
        DoubleVector greater = EXACT.cast(DoubleVector.broadcast(SPECIES, outcomes[GREATER]));
        for (int i = 0; i < n; i += WIDTH) {
            DoubleVector x = EXACT.cast(DoubleVector.fromArray(SPECIES, a, i));
            DoubleVector y = EXACT.cast(DoubleVector.fromArray(SPECIES, b, i));
            unordered
                    .blend(less, x.lt(y))
                    .blend(equal, x.eq(y))
                    .blend(greater, y.lt(x))
                    .intoArray(out, i);
        }
    }

    @Override
    void select(double[] condition, double[] whenTrue, double[] whenFalse, double[] out, int n) {
        if (!HAS_MASKS) {
            super.select(condition, whenTrue, whenFalse, out, n);
            return;
        }
        DoubleVector zero = EXACT.cast(DoubleVector.zero(SPECIES));
        for (int i = 0; i < n; i += WIDTH) {
            EXACT.cast(DoubleVector.fromArray(SPECIES, whenTrue, i))
                    .blend(
                            EXACT.cast(DoubleVector.fromArray(SPECIES, whenFalse, i)),
                            EXACT.cast(DoubleVector.fromArray(SPECIES, condition, i))
                                    .eq(zero))
                    .intoArray(out, i);
        }
    }

    /** Goes from the last vector of the rows to the first, which overwrites what ran over from the row above. */
    @Override
    void spread(double[] column, int at, int stride, double[] out, int rows, int cols) {
        for (int c = (cols - 1) / WIDTH * WIDTH; c >= 0; c -= WIDTH) {
            for (int r = 0; r < rows; r++) {
                EXACT.cast(DoubleVector.broadcast(SPECIES, column[at + r * stride]))
                        .intoArray(out, r * cols + c);
            }
        }
    }

    @Override
    public void sumLanes(double[] cells, int at, int stride, int rows, int width, double[] lanes) {
        for (int lane = 0; lane < rows * LANES; lane += WIDTH) {
            int start = at + lane / LANES * stride + lane % LANES;
            DoubleVector sum = EXACT.cast(DoubleVector.fromArray(SPECIES, cells, start));
            for (int i = LANES; i < width; i += LANES) {
                sum = EXACT.cast(sum).add(EXACT.cast(DoubleVector.fromArray(SPECIES, cells, start + i)));
            }
            EXACT.cast(sum).intoArray(lanes, lane);
        }
    }

    @Override
    public void sumLanesAndSizes(
            double[] cells, int at, int stride, int rows, int width, double[] lanes, double[] sizes) {
        for (int lane = 0; lane < rows * LANES; lane += WIDTH) {
            int start = at + lane / LANES * stride + lane % LANES;
            DoubleVector sum = EXACT.cast(DoubleVector.fromArray(SPECIES, cells, start));
            DoubleVector size = sum.abs();
            for (int i = LANES; i < width; i += LANES) {
                DoubleVector next = EXACT.cast(DoubleVector.fromArray(SPECIES, cells, start + i));
                sum = EXACT.cast(sum).add(next);
                size = EXACT.cast(size).add(EXACT.cast(next.abs()));
            }
            EXACT.cast(sum).intoArray(lanes, lane);
            EXACT.cast(size).intoArray(sizes, lane);
        }
    }

    /** Rows have at least {@link #LANES} cells. A minimum is exact, so cells may be met twice and in any order. */
    @Override
    public void extremes(double[] cells, int at, int stride, int rows, int cols, double sign, double[] out, int outAt) {
        DoubleVector signs = EXACT.cast(DoubleVector.broadcast(SPECIES, sign));
        for (int r = 0; r < rows; r++) {
            int start = at + r * stride;
            DoubleVector least = EXACT.cast(DoubleVector.fromArray(SPECIES, cells, start + cols - WIDTH))
                    .mul(signs);
            for (int c = 0; c < cols - WIDTH; c += WIDTH) {
                least = EXACT.cast(least)
                        .min(EXACT.cast(DoubleVector.fromArray(SPECIES, cells, start + c))
                                .mul(signs));
            }
            out[outAt + r] = sign * EXACT.cast(least).reduceLanes(VectorOperators.MIN);
        }
    }

    @Override
    void deviations(double[] x, int xAt, double xCentre, double[] y, int yAt, double yCentre, int n, double[] lanes) {
        DoubleVector xCentres = EXACT.cast(DoubleVector.broadcast(SPECIES, xCentre));
        DoubleVector yCentres = EXACT.cast(DoubleVector.broadcast(SPECIES, yCentre));
        for (int lane = 0; lane < LANES; lane += WIDTH) {
            DoubleVector xSum = EXACT.cast(DoubleVector.zero(SPECIES));
            DoubleVector ySum = xSum;
            DoubleVector productSum = xSum;
            for (int i = lane; i < n; i += LANES) {
                DoubleVector dx =
                        EXACT.cast(DoubleVector.fromArray(SPECIES, x, xAt + i)).sub(xCentres);
                DoubleVector dy =
                        EXACT.cast(DoubleVector.fromArray(SPECIES, y, yAt + i)).sub(yCentres);
                xSum = EXACT.cast(xSum).add(dx);
                ySum = EXACT.cast(ySum).add(dy);
                productSum = EXACT.cast(productSum).add(dx.mul(dy));
            }
            EXACT.cast(xSum)
                    .add(EXACT.cast(DoubleVector.fromArray(SPECIES, lanes, lane)))
                    .intoArray(lanes, lane);
            EXACT.cast(ySum)
                    .add(EXACT.cast(DoubleVector.fromArray(SPECIES, lanes, LANES + lane)))
                    .intoArray(lanes, LANES + lane);
            EXACT.cast(productSum)
                    .add(EXACT.cast(DoubleVector.fromArray(SPECIES, lanes, 2 * LANES + lane)))
                    .intoArray(lanes, 2 * LANES + lane);
        }
    }

    @Override
    long scale(double[] mantissas, double[] exponents, double[] out, int from, int n) {
        int whole = n - (n - from) % WIDTH;
        LongVector ranks = Longs.EXACT.cast(LongVector.zero(Longs.SPECIES));
        for (int i = from; i < whole; i += WIDTH) {
            LongVector rounded = Longs.EXACT.cast(
                    EXACT.cast(DoubleVector.fromArray(SPECIES, exponents, i)).reinterpretShape(Longs.SPECIES, 0));
            LongVector mantissa = Longs.EXACT.cast(
                    EXACT.cast(DoubleVector.fromArray(SPECIES, mantissas, i)).reinterpretShape(Longs.SPECIES, 0));
            ranks = Longs.EXACT.cast(ranks).or(Longs.EXACT.cast(rounded.add(ExpLog.rank(-ExpLog.ROUNDER_BITS))));
            LongVector shifted = Longs.EXACT.cast(rounded.lanewise(VectorOperators.LSHL, ExpLog.FRACTION_BITS));
            EXACT.cast(Longs.EXACT.cast(mantissa.add(shifted)).reinterpretShape(SPECIES, 0))
                    .intoArray(out, i);
        }
        return Longs.EXACT.cast(ranks).reduceLanes(VectorOperators.OR)
                | super.scale(mantissas, exponents, out, whole, n);
    }

    /** The exponent is made positive, to need neither a signed shift nor a conversion, which AVX2 lacks for longs. */
    @Override
    long split(double[] a, double[] mantissas, double[] exponents, int from, int n) {
        int whole = n - (n - from) % WIDTH;
        long bias = 1 << 11;
        LongVector ranks = Longs.EXACT.cast(LongVector.zero(Longs.SPECIES));
        for (int i = from; i < whole; i += WIDTH) {
            LongVector bits = Longs.EXACT.cast(
                    EXACT.cast(DoubleVector.fromArray(SPECIES, a, i)).reinterpretShape(Longs.SPECIES, 0));
            LongVector moved = Longs.EXACT.cast(bits.add((bias << ExpLog.FRACTION_BITS) - ExpLog.SQRT_HALF_BITS));
            LongVector biased = Longs.EXACT.cast(moved.lanewise(VectorOperators.LSHR, ExpLog.FRACTION_BITS));
            ranks = Longs.EXACT.cast(ranks).or(Longs.EXACT.cast(biased.add(ExpLog.rank(-bias))));
            DoubleVector rounded =
                    EXACT.cast(Longs.EXACT.cast(biased.add(ExpLog.ROUNDER_BITS)).reinterpretShape(SPECIES, 0));
            EXACT.cast(rounded.sub(ExpLog.ROUNDER + (double) bias)).intoArray(exponents, i);
            LongVector fraction = Longs.EXACT.cast(moved.and((1L << ExpLog.FRACTION_BITS) - 1));
            EXACT.cast(Longs.EXACT.cast(fraction.add(ExpLog.SQRT_HALF_BITS)).reinterpretShape(SPECIES, 0))
                    .intoArray(mantissas, i);
        }
        return Longs.EXACT.cast(ranks).reduceLanes(VectorOperators.OR) | super.split(a, mantissas, exponents, whole, n);
    }

    /** Apart, so that only the loops that need them load the classes for longs. */
    private static final class Longs {
        static final VectorSpecies<Long> SPECIES = VectorLaneLoops.SPECIES.withLanes(long.class);
        static final Class<? extends LongVector> EXACT =
                LongVector.zero(SPECIES).getClass();
    }
}
