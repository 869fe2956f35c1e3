package dev.weft.kernel.strip;

import dev.weft.kernel.math.GeneralPowers;
import dev.weft.kernel.math.MultiplyAdd;
import dev.weft.kernel.math.SmallPowers;
import dev.weft.kernel.operator.BinaryOp;
import java.util.Arrays;

/** Powers over a strip, in stages as in {@link StagedLoops}. */
final class PowerLoops {
    private PowerLoops() {}

    static void power(double[] a, double exponent, double[] out, int n, Strips strips) {
        if (exponent == 2) {
            StripLoops.multiply(a, a, out, n);
        } else if (MultiplyAdd.IS_FUSED && SmallPowers.takes(exponent)) {
            smallPower(a, exponent, out, n, strips);
        } else {
            Arrays.fill(strips.thirdSpare, 0, n, exponent);
            power(a, strips.thirdSpare, out, n, strips);
        }
    }

    static void power(double[] a, double[] b, double[] out, int n, Strips strips) {
        if (!MultiplyAdd.IS_FUSED) {
            StripLoops.each(BinaryOp.POWER, a, b, out, n);
            return;
        }
        double[] first = strips.spare;
        double[] second = strips.secondSpare;
        double[] smallTerms = strips.fourthSpare;
        strips.loops.choose(LoopChooser.Loop.SPLIT, n).split(a, first, second, 0, n);
        takeRatios(first, smallTerms, n);
        takeSmallTerms(first, smallTerms, n);
        takeLogs(first, second, smallTerms, n);
        takeExps(first, second, b, n);
        strips.loops.choose(LoopChooser.Loop.SCALE, n).scale(first, second, first, 0, n);
        finish(a, b, first, second, out, n);
    }

    /** Replaces mantissas by their ratios. */
    private static void takeRatios(double[] mantissas, double[] lost, int n) {
        for (int i = 0; i < n; i++) {
            double mantissa = mantissas[i];
            mantissas[i] = GeneralPowers.ratio(mantissa);
            lost[i] = GeneralPowers.lostOfRatio(mantissa);
        }
    }

    /** Replaces what the ratios lost by the small terms. */
    private static void takeSmallTerms(double[] ratios, double[] lost, int n) {
        for (int i = 0; i < n; i++) {
            lost[i] = GeneralPowers.smallTerms(ratios[i], lost[i]);
        }
    }

    /** Replaces ratios and exponents of 2 by the high and low parts of the logarithms. */
    private static void takeLogs(double[] ratios, double[] exponents, double[] smallTerms, int n) {
        for (int i = 0; i < n; i++) {
            double s = ratios[i];
            double k = exponents[i];
            double small = smallTerms[i];
            ratios[i] = GeneralPowers.highOfLog(s, k);
            exponents[i] = GeneralPowers.lowOfLog(s, k, small);
        }
    }

    /** Replaces those parts by the mantissas and the rounded exponents of the powers. */
    private static void takeExps(double[] highs, double[] lows, double[] b, int n) {
        for (int i = 0; i < n; i++) {
            double high = highs[i];
            double low = lows[i];
            double exponent = b[i];
            double rounded = GeneralPowers.roundedExponent(high, low, exponent);
            highs[i] = GeneralPowers.expOfRemainder(high, low, exponent, rounded);
            lows[i] = rounded;
        }
    }

    private static void finish(double[] a, double[] b, double[] powers, double[] rounded, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            boolean done = GeneralPowers.isSound(a[i], b[i], rounded[i]) && !SmallPowers.takes(b[i]);
            out[i] = done ? powers[i] : BinaryOp.POWER.apply(a[i], b[i]);
        }
    }

    private static void smallPower(double[] a, double exponent, double[] out, int n, Strips strips) {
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
        finishSmall(a, exponent, high, out, n);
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

    private static void finishSmall(double[] a, double exponent, double[] powers, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = SmallPowers.isSound(powers[i], a[i]) ? powers[i] : Math.pow(a[i], exponent);
        }
    }
}
