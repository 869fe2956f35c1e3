package dev.weft.optimize.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.analysis.FactFlow;
import dev.weft.data.ValueType;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.optimize.Plans;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import dev.weft.program.Printer;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each rule, where it fires and where it must not. */
class RulesTest {
    private static Expr rewritten(Rule rule, String expression) {
        Program program = Plans.program("r = " + expression);
        return ((Statement.Assign) program.body().get(0))
                .value()
                .rewriteUp(node -> rule.apply(node, operand -> FactFlow.of(program, operand, Plans.INPUTS)));
    }

    private static void check(Rule rule, String expression, String expected) {
        assertThat(Printer.text(rewritten(rule, expression))).isEqualTo(expected);
    }

    private static void checkUnchanged(Rule rule, String expression) {
        check(rule, expression, Printer.text(rewritten((node, facts) -> node, expression)));
    }

    @Test
    void foldsConstants() {
        check(new FoldConstants(), "A * (2 + 3 * 4)", "A * 14");
    }

    @Test
    void leavesWhatFailsOrReadsAVariable() {
        checkUnchanged(new FoldConstants(), "1 %% 0");
        checkUnchanged(new FoldConstants(), "nrow(A)");
    }

    @Test
    void cancelsADoubleTranspose() {
        check(new CancelDoubleTranspose(), "t(t(A))", "A");
    }

    @Test
    void keepsTheTransposesOfWhatMayNotBeAMatrix() {
        checkUnchanged(new CancelDoubleTranspose(), "t(t(u))");
    }

    @ParameterizedTest
    @CsvSource({"t(A) %*% B, LEFT_TRANSPOSED", "A %*% t(B), RIGHT_TRANSPOSED", "A %*% B, PLAIN"})
    void foldsATransposeIntoAProductIfThereIsOne(String expression, ProductForm form) {
        Expr.Product product = (Expr.Product) rewritten(new FoldTransposeIntoProduct(), expression);
        assertThat(product.form()).isEqualTo(form);
        assertThat(product.children()).allMatch(Expr.Variable.class::isInstance);
    }

    @Test
    void multipliesByTheVectorFirst() {
        check(new OrderProductChain(), "A %*% B %*% v", "A %*% (B %*% v)");
    }

    @Test
    void keepsAnOrderThatIsAsGood() {
        checkUnchanged(new OrderProductChain(), "t(v) %*% A %*% B");
        checkUnchanged(new OrderProductChain(), "A %*% B %*% A");
    }

    @Test
    void computesOnlyTheDiagonalOfAProduct() {
        assertThat(Plans.plan("r = diag(A %*% t(B))")).isEqualTo("r = %productDiagonal(left=A, right=B)");
    }

    @Test
    void keepsAProductThatIsNotSquare() {
        assertThat(Plans.plan("r = diag(X %*% t(t(w)))")).contains("diag(");
    }

    @Test
    void sortsOnlyTheRowsThatAreTaken() {
        assertThat(Plans.plan("s = order(target=y); r = s[1:k, ]")).isEqualTo("r = order(target=y, %first=k)[1:k, ]");
    }

    @Test
    void sortsEverythingForAColumn() {
        assertThat(Plans.plan("s = order(target=X); r = s[, 1]")).doesNotContain("%first");
    }

    @Test
    void turnsAMaximumOfThreeIntoOperators() {
        check(new RefineBuiltinCall(), "max(A, B, A)", "max(max(A, B), A)");
    }

    @Test
    void keepsAMaximumOfThreeThatWouldBroadcast() {
        checkUnchanged(new RefineBuiltinCall(), "max(A, B, v)");
    }

    @ParameterizedTest
    @CsvSource({"INT, k", "DOUBLE, convert<double>(k)"})
    void dropsAConversionOnlyToTheTypeThatIsKnown(ValueType type, String expected) {
        Expr k = rewritten((node, facts) -> node, "k");
        Expr conversion = new Expr.Planned(new Instruction.Convert(type, "k"), List.of(k), k.span());
        assertThat(Printer.text(new DropKnownConversion().apply(conversion, operand -> Fact.INT)))
                .isEqualTo(expected);
    }
}
