package dev.weft.builtin.numeric;

import static dev.weft.builtin.Calls.assertRefused;
import static dev.weft.builtin.Calls.named;
import static dev.weft.builtin.Calls.numberOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class DistributionBuiltinsTest {
    @Test
    void matchClosedForms() {
        assertNear(numberOf("pnorm", 3, 1, 2), 0.8413447460685429);
        assertNear(numberOf("pexp", 0.4, 3), 1 - Math.exp(-1.2));
        assertNear(numberOf("pchisq", 3, 2, false), Math.exp(-1.5));
        assertNear(numberOf("pt", 1, 1), 0.75);
        assertNear(numberOf("cdf", 3, "f", named("df1", 2), named("df2", 2)), 0.75);
        assertNear(numberOf("icdf", 0.975, "normal"), 1.959963984540054);
        assertNear(numberOf("qexp", 0.5, 4), Math.log(2) / 4);
        assertNear(numberOf("qchisq", 0.5, 2), 2 * Math.log(2));
        assertNear(numberOf("qt", 0.75, 1), 1);
        assertNear(numberOf("qf", 0.75, 2, 2), 3);
    }

    @Test
    void keepTailsAndFractionalDegrees() {
        assertNear(numberOf("pnorm", -10) * 1e24, 7.619853024160527);
        assertThat(numberOf("pchisq", 2, 2.5)).isLessThan(numberOf("pchisq", 2, 2));
        assertThat(numberOf("pchisq", Double.POSITIVE_INFINITY, 2)).isEqualTo(1);
        assertThat(numberOf("pt", Double.NaN, 2)).isNaN();
        assertThat(numberOf("qt", 0.5, Double.NaN)).isNaN();
    }

    @Test
    void keepDigitsInFarTailsAndAtTheCentre() {
        double p = 0x1p-40;
        assertDigits(numberOf("qchisq", 1 - p, 2), -2 * Math.log(p));
        assertDigits(numberOf("qf", 1 - p, 2, 2), (1 - p) / p);
        assertDigits(numberOf("qf", p, 2, 2), p / (1 - p));
        assertDigits(numberOf("qt", 1 - p, 1), 1 / Math.tan(Math.PI * p));
        assertDigits(numberOf("qt", 0.5 + p, 1), Math.tan(Math.PI * p));
        assertDigits(numberOf("qt", 1e-300, 1), -1e300 / Math.PI);
        assertDigits(numberOf("pt", -1e200, 1), 1e-200 / Math.PI);
        assertDigits(numberOf("pf", 1e20, 1, 1), 1 - 2e-10 / Math.PI);
        assertDigits(numberOf("qt", 0.975, 1e300), 1.959963984540054);
    }

    private static void assertDigits(double actual, double expected) {
        assertThat(actual / expected).isCloseTo(1, within(1e-13));
    }

    @Test
    void refuseBadParameters() {
        assertRefused("probability", "qnorm", 1.1);
        assertRefused("df=0", "pchisq", 1, 0);
        assertRefused("`df`", "cdf", 1, "t");
        assertRefused("beta", "cdf", 1, "beta");
    }

    private static void assertNear(double actual, double expected) {
        assertThat(actual).isCloseTo(expected, within(1e-11));
    }
}
