package dev.weft.syntax;

import static dev.weft.syntax.Parsing.expression;
import static dev.weft.syntax.Parsing.lastValue;
import static dev.weft.syntax.Parsing.load;
import static dev.weft.syntax.Parsing.marked;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.Scalar;
import dev.weft.data.ValueType;
import dev.weft.program.Expr;
import dev.weft.program.Printer;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionSyntaxTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            a ^ b ^ c;           (a POWER (b POWER c))
            -2 ^ 2;              (NEGATE (2 POWER 2))
            2 ^ -1;              (2 POWER -1)
            a ^ -b ^ c * d;      ((a POWER (NEGATE (b POWER c))) MULTIPLY d)
            -a %*% b;            ((NEGATE a) %*% b)
            a * b %*% c;         (a MULTIPLY (b %*% c))
            a %% b %*% c;        (a MODULO (b %*% c))
            a * b %% c %/% d;    (a MULTIPLY ((b MODULO c) QUOTIENT d))
            a - b - c / d / e;   ((a SUBTRACT b) SUBTRACT ((c DIVIDE d) DIVIDE e))
            a > b >= c + 1;      ((a GREATER b) GREATER_EQUAL (c ADD 1))
            a < b <= c != d;     (((a LESS b) LESS_EQUAL c) NOT_EQUAL d)
            !a == b & c;         ((NOT (a EQUAL b)) AND c)
            a + !b == c;         (a ADD (NOT (b EQUAL c)))
            a | b & c;           (a OR (b AND c))
            a && b || c;         ((a AND b) OR c)
            (a + b) * +c;        ((a ADD b) MULTIPLY c)
            a - - -b;            (a SUBTRACT (NEGATE (NEGATE b)))
            """)
    void operatorsGroupByPrecedence(String text, String tree) {
        assertThat(tree(expression(text))).isEqualTo(tree);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            007;                  INT;     7
            9223372036854775807;  INT;     9223372036854775807
            1.;                   DOUBLE;  1.0
            .5;                   DOUBLE;  0.5
            1e3;                  DOUBLE;  1000.0
            2.5E-2;               DOUBLE;  0.025
            -0.0;                 DOUBLE;  -0.0
            pi;                   DOUBLE;  3.141592653589793
            -Inf;                 DOUBLE;  -Infinity
            NaN;                  DOUBLE;  NaN
            FALSE;                BOOLEAN; FALSE
            "a # b /* c */";      STRING;  a # b /* c */
            """)
    void literalsHaveTheirTypeAndValue(String text, ValueType type, String value) {
        assertScalar(expression(text), type, value);
    }

    @Test
    void stringsApplyEscapesButKeepDoubledBackslashes() {
        assertScalar(expression("'\\n\\t\\r\\b\\f\\\"\\''"), ValueType.STRING, "\n\t\r\b\f\"'");
        assertScalar(expression("\"a\\\\n\\\\\""), ValueType.STRING, "a\\\\n\\\\");
        assertScalar(expression("'two\r\nlines'"), ValueType.STRING, "two\nlines");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            TRUE;                 BOOLEAN; TRUE
            true;                 STRING;  true
            -3;                   INT;     -3
            +3;                   INT;     3
            1e3;                  DOUBLE;  1000.0
            Infinity;             DOUBLE;  Infinity
            99999999999999999999; DOUBLE;  1.0E20
            5L;                   STRING;  5L
            a\\tb;                STRING;  a\tb
            C:\\data\\;           STRING;  C:\\data\\
            '';                   STRING;  ''
            """)
    void anArgumentsTextDecidesItsType(String text, ValueType type, String value) {
        assertScalar(lastValue(load("x = $1", Map.of("1", text))), type, value);
    }

    @Test
    void ifdefStandsAnywhereAndFallsBackOnAnExpression() {
        String script = "x = 1 + ifdef($a, ifdef($b, y * 2))";
        assertThat(Printer.text(lastValue(load(script)))).isEqualTo("1 + y * 2");
        assertThat(Printer.text(lastValue(load(script, Map.of("b", "5"))))).isEqualTo("1 + 5");
        assertThat(Printer.text(lastValue(load("x = ifdef($a, $b)", Map.of("a", "4")))))
                .isEqualTo("4");
    }

    @Test
    void aNegativeArgumentIsOneValue() {
        assertThat(tree(lastValue(load("x = $n ^ 2", Map.of("n", "-3"))))).isEqualTo("(-3 POWER 2)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            X[i];                         X[i, ]
            X[];                          X[, ]
            X[, a:b + 1];                 X[, a:b + 1]
            L["a":"b"];                   L["a":"b", ]
            f(1, empty.return=a == b);    f(1, empty.return=a == b)
            read(p, naStrings=["NA", x]); read(p, naStrings=list("NA", x))
            """)
    void slicesAndCallsKeepTheirParts(String text, String printed) {
        assertThat(Printer.text(expression(text))).isEqualTo(printed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            "😀" + b;  +
            a %*% b;   %*%
            sum(a, b); sum
            X[1, 2:3]; X[1, 2:3]
            """)
    void spansMarkWhatAnErrorIsAbout(String text, String expected) {
        assertThat(marked(expression(text).span())).isEqualTo(expected);
    }

    private static void assertScalar(Expr expr, ValueType type, String text) {
        Scalar value = (Scalar) ((Expr.Literal) expr).value();
        assertThat(value.type()).isEqualTo(type);
        assertThat(value.text()).isEqualTo(text);
    }

    private static String tree(Expr expr) {
        if (expr instanceof Expr.Binary binary) {
            return "(" + tree(binary.left()) + " " + binary.op().name() + " " + tree(binary.right()) + ")";
        }
        if (expr instanceof Expr.Product product) {
            return "(" + tree(product.left()) + " %*% " + tree(product.right()) + ")";
        }
        return expr instanceof Expr.Unary unary
                ? "(" + unary.op().name() + " " + tree(unary.operand()) + ")"
                : Printer.text(expr);
    }
}
