package dev.weft.kernel.strip;

import dev.weft.kernel.math.ExpLog;
import dev.weft.kernel.math.SinCos;
import dev.weft.kernel.operator.UnaryOp;

/**
 * The functions that go over a strip in stages, as {@link StripLoops} does in one. Most stages are pure arithmetic, which
 * the JIT vectorises if a loop is short enough; the last leaves the rare cells that they cannot do to the scalar function.
 */
final class StagedLoops {
    private StagedLoops() {}

    static boolean computes(UnaryOp op) {
        return op == UnaryOp.EXP || op == UnaryOp.LOG || op == UnaryOp.TANH || op == UnaryOp.SIN || op == UnaryOp.COS;
    }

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
}
