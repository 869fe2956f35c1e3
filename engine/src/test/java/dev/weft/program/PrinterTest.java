package dev.weft.program;

import static dev.weft.syntax.Parsing.expression;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.runtime.Span;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrinterTest {
    private static final Span SPAN = expression("0").span();

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            (a * b) + (c);       a * b + c
            (a + b) * c;         (a + b) * c
            (a - b) - (c - d);   a - b - (c - d)
            (a ^ b) ^ (c ^ d);   (a ^ b) ^ c ^ d
            (-2) ^ (-a);         (-2) ^ -a
            -(a ^ 2) * -(a + b); -a ^ 2 * -(a + b)
            !(a == b) & (!c);    !a == b & !c
            (!a) == b;           (!a) == b
            (a * b) %*% (c);     (a * b) %*% c
            f((a), n = -Inf);    f(a, n=-Inf)
            'it\\'s\\n"' + 1.;   "it's\\n\\"" + 1.0
            """)
    void keepsOnlyTheParenthesesThatMatter(String text, String printed) {
        assertThat(Printer.text(expression(text))).isEqualTo(printed);
    }

    @Test
    void showsLoweredNodesAsCalls() {
        Expr a = expression("a");
        Expr sum = expression("a + b");
        assertThat(Stream.of(
                                new Expr.Product(ProductForm.LEFT_TRANSPOSED, sum, sum, SPAN),
                                new Expr.Product(ProductForm.RIGHT_TRANSPOSED, a, a, SPAN),
                                new Expr.Binary(BinaryOp.MIN, a, sum, SPAN),
                                new Expr.Unary(UnaryOp.SQRT, sum, SPAN),
                                new Expr.Select(a, a, sum, SPAN),
                                new Expr.Index(sum, new Subscripts(Subscript.ALL, new Subscript(a, null)), SPAN))
                        .map(Printer::text))
                .containsExactly(
                        "t(a + b) %*% (a + b)",
                        "a %*% t(a)", "min(a, a + b)", "sqrt(a + b)", "ifelse(a, a, a + b)", "(a + b)[, a]");
    }

    @ParameterizedTest
    @CsvSource({
        "PRODUCT, ALL, prod(a)",
        "SUM, ROWS, rowSums(a)",
        "SD, COLS, colSds(a)",
        "INDEX_MAX, ROWS, rowIndexMax(a)"
    })
    void namesAggregatesAsScriptsDo(Aggregation.Statistic statistic, Aggregation.Axis axis, String printed) {
        assertThat(Printer.text(new Expr.Aggregate(new Aggregation(statistic, axis), expression("a"), SPAN)))
                .isEqualTo(printed);
    }

    @Test
    void whatIsPrintedParsesToTheSameTree() {
        Random random = new Random(11);
        for (int round = 0; round < 2_000; round++) {
            Expr expr = randomExpression(random, 5);
            assertThat(shape(expression(Printer.text(expr))))
                    .as(Printer.text(expr))
                    .isEqualTo(shape(expr));
        }
    }

    private static Expr randomExpression(Random random, int depth) {
        int kind = random.nextInt(8);
        if (depth == 0 || kind == 0) {
            return new Expr.Variable("v" + depth, SPAN);
        }
        Expr first = randomExpression(random, depth - 1);
        if (kind <= 2) {
            return new Expr.Unary(kind == 1 ? UnaryOp.NEGATE : UnaryOp.NOT, first, SPAN);
        }
        Expr second = randomExpression(random, depth - 1);
        BinaryOp op = BinaryOp.values()[random.nextInt(BinaryOp.values().length)];
        return Precedence.of(op) == Precedence.ATOM
                ? new Expr.Product(ProductForm.PLAIN, first, second, SPAN)
                : new Expr.Binary(op, first, second, SPAN);
    }

    private static String shape(Expr expr) {
        return expr.toString().replaceAll("span=test.dml:\\d+:\\d+", "");
    }
}
