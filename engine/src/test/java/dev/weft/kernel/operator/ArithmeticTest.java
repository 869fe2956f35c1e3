package dev.weft.kernel.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.runtime.ScriptError;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArithmeticTest {
    private static final MathContext PRECISION = new MathContext(45);

    @ParameterizedTest
    @CsvSource({
        "17, 5, 3, 2",
        "-17, 5, -3, -2",
        "17, -5, -3, 2",
        "5.5, 2, 2, 1.5",
        "1, 0.1, 10, 0",
        "-1, 2, 0, -1",
        "-4, 2, -2, 0",
        "1, 0, Infinity, NaN",
        "1e300, 1, 1e300, 0",
        "NaN, 2, NaN, NaN"
    })
    void quotientsTruncateTowardZero(double a, double b, Double quotient, Double remainder) {
        assertThat((Double) BinaryOp.QUOTIENT.apply(a, b)).isEqualTo(quotient);
        assertThat((Double) BinaryOp.MODULO.apply(a, b)).isEqualTo(remainder);
    }

    @ParameterizedTest
    @CsvSource({
        "2.5, 3",
        "-2.5, -2",
        "-2.6, -3",
        "-0.2, 0",
        "-0.5, 0",
        "0.49999999999999994, 0",
        "4503599627370497, 4503599627370497",
        "1.7e308, 1.7e308",
        "-1.7e308, -1.7e308",
        "-Infinity, -Infinity",
        "NaN, NaN"
    })
    void halvesRoundUp(double x, Double rounded) {
        assertThat((Double) UnaryOp.ROUND.apply(x)).isEqualTo(rounded);
    }

    @Test
    void intsAreExactOrFail() {
        assertThat(BinaryOp.ADD.ofInts(9007199254740993L, 2)).isEqualTo(9007199254740995L);
        assertThatThrownBy(() -> BinaryOp.ADD.ofInts(Long.MAX_VALUE, 1))
                .isInstanceOf(ScriptError.class)
                .hasMessageContaining("overflow");
        assertThatThrownBy(() -> BinaryOp.SUBTRACT.ofInts(Long.MIN_VALUE, 1)).isInstanceOf(ScriptError.class);
        assertThatThrownBy(() -> BinaryOp.MULTIPLY.ofInts(1L << 32, 1L << 31)).isInstanceOf(ScriptError.class);
        assertThatThrownBy(() -> BinaryOp.QUOTIENT.ofInts(Long.MIN_VALUE, -1)).isInstanceOf(ScriptError.class);
        assertThatThrownBy(() -> BinaryOp.QUOTIENT.ofInts(7, 0))
                .isInstanceOf(ScriptError.class)
                .hasMessageContaining("zero");
        assertThatThrownBy(() -> BinaryOp.MODULO.ofInts(7, 0))
                .isInstanceOf(ScriptError.class)
                .hasMessageContaining("zero");
    }

    @Test
    void expAndLogAgreeWithTheJdkOnSpecialValues() {
        for (double x : new double[] {
            0,
            -0.0,
            1,
            -1,
            710,
            -746,
            1e18,
            -1e18,
            1e300,
            -1e300,
            Double.MAX_VALUE,
            -Double.MAX_VALUE,
            Double.MIN_VALUE,
            Double.NaN,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY
        }) {
            assertThat((Double) UnaryOp.EXP.apply(x)).as("exp %s", x).isEqualTo((Double) Math.exp(x));
            assertThat((Double) UnaryOp.LOG.apply(x)).as("log %s", x).isEqualTo((Double) Math.log(x));
        }
    }

    @Test
    void logsOfWholePowersRoundAsInTheJdk() {
        assertThat(UnaryOp.LOG.apply(8) / UnaryOp.LOG.apply(2)).isEqualTo(3);
        for (int base : new int[] {2, 3, 10}) {
            for (double x = base; x < 1e22; x *= base) {
                assertThat(UnaryOp.LOG.apply(x)).as("log %s", x).isEqualTo(Math.log(x));
            }
        }
    }

    @Test
    void expIsWithinOneUlp() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 2000; i++) {
            double x = i % 2 == 0 ? random.nextDouble(-2, 2) : random.nextDouble(-746, 709.78);
            double result = UnaryOp.EXP.apply(x);
            BigDecimal error = exactExp(x).subtract(new BigDecimal(result)).abs();
            assertThat(error).as("exp %s", x).isLessThan(new BigDecimal(Math.ulp(result)));
        }
    }

    @Test
    void logIsWithinOneUlp() {
        SplittableRandom random = new SplittableRandom(2);
        for (int i = 0; i < 2000; i++) {
            double x = i % 2 == 0
                    ? random.nextDouble(0.5, 2)
                    : Math.scalb(random.nextDouble(1, 2), random.nextInt(-1074, 1024));
            double result = UnaryOp.LOG.apply(x);
            assertThat(new BigDecimal(x))
                    .as("log %s", x)
                    .isStrictlyBetween(exactExp(Math.nextDown(result)), exactExp(Math.nextUp(result)));
        }
    }

    private static BigDecimal exactExp(double x) {
        BigDecimal small = new BigDecimal(x / 4096);
        BigDecimal sum = BigDecimal.ONE;
        for (int n = 24; n > 0; n--) {
            sum = BigDecimal.ONE.add(sum.multiply(small).divide(BigDecimal.valueOf(n), PRECISION));
        }
        return sum.pow(4096, PRECISION);
    }

    @Test
    void sinAndCosAreWithinOneUlpOfTheJdk() {
        SplittableRandom random = new SplittableRandom(3);
        for (int i = 0; i < 200_000; i++) {
            // Near a multiple of a quarter turn, nearly all bits cancel.
            double x = i % 2 == 0
                    ? Math.scalb(random.nextDouble(-1, 1), random.nextInt(-30, 40))
                    : random.nextInt(-1 << (i % 30), 1 << (i % 30)) * (Math.PI / 2);
            assertWithinUlps(1, UnaryOp.SIN.apply(x), StrictMath.sin(x), x);
            assertWithinUlps(1, UnaryOp.COS.apply(x), StrictMath.cos(x), x);
        }
        assertThat(new double[] {UnaryOp.SIN.apply(Math.PI / 2), UnaryOp.COS.apply(0), -UnaryOp.COS.apply(Math.PI)})
                .containsOnly(1);
    }

    @Test
    void tanhIsOddAndWithinThreeUlpOfTheJdk() {
        SplittableRandom random = new SplittableRandom(4);
        for (int i = 0; i < 200_000; i++) {
            double x = Math.scalb(random.nextDouble(-1, 1), random.nextInt(i % 2 == 0 ? -3 : -1074, 7));
            assertWithinUlps(3, UnaryOp.TANH.apply(x), StrictMath.tanh(x), x);
            assertWithinUlps(0, UnaryOp.TANH.apply(-x), -UnaryOp.TANH.apply(x), x);
        }
    }

    @Test
    void smallPowersAreWithinOneUlpOfTheJdkAndExactWhereTheyCanBe() {
        SplittableRandom random = new SplittableRandom(5);
        for (int i = 0; i < 200_000; i++) {
            double x = Math.scalb(random.nextDouble(-1, 1), i % 2 == 0 ? 2 : random.nextInt(-1074, 1024));
            double exponent = random.nextInt(-17, 18) / 2.0;
            assertWithinUlps(1, BinaryOp.POWER.apply(x, exponent), StrictMath.pow(x, exponent), x);
        }
        for (int root = 1; root < 100; root++) {
            assertThat(BinaryOp.POWER.apply(root * root, 3.5))
                    .isEqualTo(BigDecimal.valueOf(root).pow(7).doubleValue());
            assertThat(BinaryOp.POWER.apply(root, -3)).isEqualTo(1.0 / (root * root * root));
        }
    }

    @Test
    void otherPowersAreWithinOneUlpOfTheJdk() {
        SplittableRandom random = new SplittableRandom(6);
        for (int i = 0; i < 200_000; i++) {
            double x = i % 2 == 0
                    ? 1 + Math.scalb(random.nextDouble(-1, 1), -random.nextInt(12))
                    : Math.scalb(random.nextDouble(-1, 1), random.nextInt(-1074, 1024));
            double exponent = random.nextDouble(-750, 750) / Math.log(Math.abs(x));
            // Beyond this, the JDK's own result is hundreds of ulp off.
            exponent = Math.max(-0x1p30, Math.min(exponent, 0x1p30));
            assertWithinUlps(1, BinaryOp.POWER.apply(x, exponent), StrictMath.pow(x, exponent), x);
        }
    }

    @Test
    void wholePowersAreExactWhereADoubleCanBe() {
        for (int base = 2; base < 1100; base++) {
            for (int n = 0; n * Math.log(base) < 709; n++) {
                BigInteger exact = BigInteger.valueOf(base).pow(n);
                if (exact.bitLength() - exact.getLowestSetBit() <= 53) {
                    assertThat(BinaryOp.POWER.apply(base, n))
                            .as("%s ^ %s", base, n)
                            .isEqualTo(exact.doubleValue());
                }
            }
        }
        for (int n = 0; n <= 22; n++) {
            assertThat(BinaryOp.POWER.apply(10, -n)).isEqualTo(Double.parseDouble("1e-" + n));
        }
        assertThat(BinaryOp.POWER.apply(81, 0.25)).isEqualTo(3);
    }

    @Test
    void specialValuesGiveWhatTheJdkDoes() {
        double infinity = Double.POSITIVE_INFINITY;
        for (double x :
                new double[] {0.0, -0.0, infinity, -infinity, Double.NaN, Double.MIN_VALUE, -Double.MAX_VALUE}) {
            assertThat(new double[] {UnaryOp.SIN.apply(x), UnaryOp.COS.apply(x), UnaryOp.TANH.apply(x)})
                    .isEqualTo(new double[] {Math.sin(x), Math.cos(x), Math.tanh(x)});
            for (double exponent : new double[] {0, 1, -1, 3, -3, 0.5, -1.5, 11, -12, 0.3, infinity, Double.NaN}) {
                assertThat(new double[] {BinaryOp.POWER.apply(x, exponent)})
                        .isEqualTo(new double[] {Math.pow(x, exponent)});
            }
        }
    }

    private static void assertWithinUlps(int ulps, double actual, double expected, double argument) {
        if (Double.compare(actual, expected) != 0) {
            assertThat(Math.abs(actual - expected))
                    .as("at %s", argument)
                    .isLessThanOrEqualTo(ulps * Math.ulp(expected));
        }
    }

    @Test
    void arcsAreWithinTwoUlpOfTheJdk() {
        for (int i = -100_001; i <= 100_001; i++) {
            double x = i / 100_000.0;
            if (Math.abs(x) > 1) {
                assertThat(new double[] {UnaryOp.ASIN.apply(x), UnaryOp.ACOS.apply(x)})
                        .containsOnly(Double.NaN);
                continue;
            }
            assertThat(Math.abs(UnaryOp.ASIN.apply(x) - Math.asin(x))).isLessThanOrEqualTo(2 * Math.ulp(Math.asin(x)));
            assertThat(Math.abs(UnaryOp.ACOS.apply(x) - Math.acos(x))).isLessThanOrEqualTo(2 * Math.ulp(Math.acos(x)));
        }
        assertThat(UnaryOp.ASIN.apply(1)).isEqualTo(Math.PI / 2);
        assertThat(UnaryOp.ACOS.apply(-1)).isEqualTo(Math.PI);
    }
}
