package dev.weft.kernel;

/**
 * The functions that go over a strip in stages, as {@link StripLoops} does in one. Most stages are pure arithmetic, which
 * the JIT vectorises if a loop is short enough; the last leaves the rare cells that they cannot do to the scalar function.
 */
final class StagedLoops {
    private StagedLoops() {}

    static void exp(double[] a, double[] out, int n, Strips strips) {
        double[] mantissas = strips.spare;
        double[] exponents = strips.secondSpare;
        expOfRemainders(a, mantissas, exponents, n);
        if (!ExpLog.areModerate(
                strips.loops.choose(LoopChooser.Loop.SCALE, n).scale(mantissas, exponents, out, 0, n))) {
            scaleFully(mantissas, exponents, out, n);
        }
    }

    private static void expOfRemainders(double[] a, double[] out, double[] exponents, int n) {
        for (int i = 0; i < n; i++) {
            double cell = a[i];
            double rounded = ExpLog.roundedExponent(cell);
            exponents[i] = rounded;
            out[i] = ExpLog.expOfRemainder(cell, rounded);
        }
    }

    private static void scaleFully(double[] mantissas, double[] exponents, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = ExpLog.scale(mantissas[i], exponents[i]);
        }
    }

    static void log(double[] a, double[] out, int n, Strips strips) {
        double[] mantissas = strips.spare;
        double[] exponents = strips.secondSpare;
        if (ExpLog.areModerate(strips.loops.choose(LoopChooser.Loop.SPLIT, n).split(a, mantissas, exponents, 0, n))) {
            logOfParts(mantissas, exponents, out, n);
            return;
        }
        logOfParts(mantissas, exponents, mantissas, n);
        for (int i = 0; i < n; i++) {
            out[i] = ExpLog.isPositiveNormal(a[i]) ? mantissas[i] : ExpLog.log(a[i]);
        }
    }

    private static void logOfParts(double[] mantissas, double[] exponents, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = ExpLog.logOfParts(mantissas[i], exponents[i]);
        }
    }

    static void tanh(double[] a, double[] out, int n, Strips strips) {
        double[] remainders = strips.spare;
        double[] powers = strips.secondSpare;
        startTanh(a, remainders, powers, n);
        strips.loops.choose(LoopChooser.Loop.SCALE, n).scale(strips.zeros, powers, powers, 0, n);
        finishTanh(a, remainders, powers, out, n);
    }

    private static void startTanh(double[] a, double[] remainders, double[] exponents, int n) {
        for (int i = 0; i < n; i++) {
            double doubled = ExpLog.doubledForTanh(a[i]);
            double rounded = ExpLog.roundedExponent(doubled);
            exponents[i] = rounded + ExpLog.BIAS;
            remainders[i] = ExpLog.expm1OfRemainder(doubled, rounded);
        }
    }

    private static void finishTanh(double[] a, double[] remainders, double[] powers, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = ExpLog.tanhOfParts(a[i], remainders[i], powers[i]);
        }
    }

    /** @param phase that of {@link SinCos#SINE} or {@link SinCos#COSINE} */
    static void sine(double[] a, double phase, double[] out, int n, Strips strips) {
        double[] remainders = strips.spare;
        double[] lost = strips.secondSpare;
        reduceAngles(a, remainders, lost, n);
        takeSeries(remainders, lost, n);
        turn(a, phase, remainders, lost, n);
        for (int i = 0; i < n; i++) {
            out[i] = SinCos.isModerate(a[i]) ? remainders[i] : SinCos.of(a[i], phase);
        }
    }

    private static void reduceAngles(double[] a, double[] remainders, double[] lost, int n) {
        for (int i = 0; i < n; i++) {
            double x = a[i];
            double k = SinCos.quarterTurns(x);
            remainders[i] = SinCos.remainder(x, k);
            lost[i] = SinCos.lost(x, k);
        }
    }

    /** Replaces remainders by their sines, and what they lost by their cosines. */
    private static void takeSeries(double[] remainders, double[] lost, int n) {
        for (int i = 0; i < n; i++) {
            double r = remainders[i];
            double low = lost[i];
            remainders[i] = SinCos.sine(r, low);
            lost[i] = SinCos.cosine(r, low);
        }
    }

    private static void turn(double[] a, double phase, double[] sines, double[] cosines, int n) {
        for (int i = 0; i < n; i++) {
            sines[i] = SinCos.turned(sines[i], cosines[i], SinCos.quarterTurns(a[i]) + phase);
        }
    }

    /** For an exponent that {@link SmallPowers#takes}. */
    static void power(double[] a, double exponent, double[] out, int n, Strips strips) {
        double[] high = strips.spare;
        double[] low = strips.secondSpare;
        if (SmallPowers.needsRoot(exponent)) {
            takeRoots(a, high, low, n);
        } else {
            System.arraycopy(a, 0, high, 0, n);
            System.arraycopy(strips.zeros, 0, low, 0, n);
        }
        for (int left = SmallPowers.multiplications(exponent); left != 0; left--) {
            multiply(high, low, a, n);
        }
        if (exponent < 0) {
            invert(high, low, n);
        } else {
            StripLoops.combine(high, 1, low, 1, -0.0, high, n);
        }
        finishPower(a, exponent, high, out, n);
    }

    private static void takeRoots(double[] a, double[] high, double[] low, int n) {
        for (int i = 0; i < n; i++) {
            double base = a[i];
            double root = Math.sqrt(base);
            high[i] = root;
            low[i] = SmallPowers.lowOfRoot(base, root);
        }
    }

    private static void multiply(double[] high, double[] low, double[] factors, int n) {
        for (int i = 0; i < n; i++) {
            double before = high[i];
            double factor = factors[i];
            low[i] = SmallPowers.lowOfProduct(before, low[i], factor);
            high[i] = before * factor;
        }
    }

    private static void invert(double[] high, double[] low, int n) {
        for (int i = 0; i < n; i++) {
            high[i] = SmallPowers.reciprocal(high[i], low[i]);
        }
    }

    private static void finishPower(double[] a, double exponent, double[] powers, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = SmallPowers.isSound(powers[i], a[i]) ? powers[i] : Math.pow(a[i], exponent);
        }
    }
}
