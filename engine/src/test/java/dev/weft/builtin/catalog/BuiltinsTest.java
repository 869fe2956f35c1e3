package dev.weft.builtin.catalog;

import static dev.weft.builtin.Calls.assertCells;
import static dev.weft.builtin.Calls.assertRefused;
import static dev.weft.builtin.Calls.call;
import static dev.weft.builtin.Calls.column;
import static dev.weft.builtin.Calls.matrix;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import dev.weft.builtin.Facts;
import dev.weft.builtin.data.ListBuiltins;
import dev.weft.builtin.data.TextBuiltins;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.StringValue;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.program.Argument;
import dev.weft.program.Expr;
import dev.weft.runtime.Source;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuiltinsTest {
    private static final Span SPAN = new Span(new Source("test.dml", "f()"), 1, 1, 1);
    private static final Expr X = new Expr.Variable("x", SPAN);
    private static final Expr Y = new Expr.Variable("y", SPAN);

    @Test
    void everyNameFindsItsDeclaration() {
        assertThat(Builtins.names()).contains("print", "sum", "colSds", "qchisq", "is.na", "evalList");
        for (String name : Builtins.names()) {
            Builtin builtin = requireNonNull(Builtins.find(name));
            assertThat(builtin.name().equals(name) || builtin.aliases().contains(name))
                    .as(name)
                    .isTrue();
        }
        assertThat(Builtins.find("frobnicate")).isNull();
        assertThat(Builtins.find("")).isNull();
    }

    @Test
    void noNameIsDeclaredTwice() {
        assertThat(Builtins.families())
                .flatMap(BuiltinFamily::names)
                .flatMap(Builtins::spellings)
                .doesNotHaveDuplicates();
    }

    @Test
    void twoModulesCannotClaimOneName() {
        List<BuiltinFamily> twice = List.of(new TextBuiltins(), new ListBuiltins(), new TextBuiltins());
        assertThat(Builtins.searchModules("list", twice)).isNotNull();
        assertThatThrownBy(() -> Builtins.searchModules("stop", twice))
                .hasMessageStartingWith(
                        "the built-in `stop` is declared by both dev.weft.builtin.data.TextBuiltins and");
    }

    @ParameterizedTest
    @CsvSource({
        "sum,SUM,ALL",
        "avg,MEAN,ALL",
        "min,MIN,ALL",
        "colMaxs,MAX,COLS",
        "rowSds,SD,ROWS",
        "prod,PRODUCT,ALL",
        "rowIndexMin,INDEX_MIN,ROWS",
        "colVars,VARIANCE,COLS"
    })
    void aggregatesLower(String name, Aggregation.Statistic statistic, Aggregation.Axis axis) {
        assertThat(lower(name, X)).isEqualTo(new Expr.Aggregate(new Aggregation(statistic, axis), X, SPAN));
    }

    @ParameterizedTest
    @CsvSource({"log,LOG", "ceiling,CEIL", "isNA,IS_NAN", "isInf,IS_INFINITE", "tanh,TANH"})
    void cellFunctionsLower(String name, UnaryOp op) {
        assertThat(lower(name, X)).isEqualTo(new Expr.Unary(op, X, SPAN));
    }

    @Test
    void otherOperatorsLower() {
        assertThat(lower("t", X)).isEqualTo(new Expr.Transpose(X, SPAN));
        assertThat(lower("ifelse", X, Y, X)).isEqualTo(new Expr.Select(X, Y, X, SPAN));
        assertThat(lower("pmax", X, Y)).isEqualTo(new Expr.Binary(BinaryOp.MAX, X, Y, SPAN));
        assertThat(lower("xor", X, Y)).isEqualTo(new Expr.Binary(BinaryOp.XOR, X, Y, SPAN));
        assertThat(lower("ppred", X, Y, text("<="))).isEqualTo(new Expr.Binary(BinaryOp.LESS_EQUAL, X, Y, SPAN));
        assertThat(lower("log", X, Y))
                .isEqualTo(new Expr.Binary(BinaryOp.DIVIDE, lower("log", X), lower("log", Y), SPAN));
        assertThat(lower("mean", X, Y)).isInstanceOf(Expr.BuiltinCall.class);
    }

    @Test
    void minimumOfThreeIsAChainOnlyIfNoVectorCouldRepeat() {
        Expr.BuiltinCall call = (Expr.BuiltinCall) lower("min", X, Y, X);
        Expr chain = lower("min", lower("min", X, Y), X);
        assertThat(refine(call, Fact.INT, Fact.DOUBLE, Fact.ANY)).isEqualTo(chain);
        assertThat(refine(call, Fact.matrix(2, 3), Fact.INT, Fact.matrix(2, 3))).isEqualTo(chain);
        assertThat(refine(call, Fact.matrix(2, 3), Fact.INT, Fact.matrix(2, 1))).isSameAs(call);
        assertThat(refine(call, Fact.MATRIX, Fact.INT, Fact.MATRIX)).isSameAs(call);

        assertThat(call("min", 3, 1, 2)).isEqualTo(new IntValue(1));
        assertThat(call("max", 1, 2.0, 3)).isEqualTo(new DoubleValue(3));
        assertThat(call("max", 1, 2, 3)).isEqualTo(new IntValue(3));
        assertCells(call("max", 2, matrix("1 5; 0 0"), matrix("3 4; 1 7")), "3 5; 2 7");
        assertRefused("dimensions", "max", matrix("1 5; 0 0"), 2, matrix("3 4"));
    }

    @Test
    void anOptionIsNotTakenForAnOperand() {
        Expr.BuiltinCall call =
                new Expr.BuiltinCall("max", List.of(new Argument(null, X), new Argument("axis", Y)), SPAN);
        assertThatThrownBy(() -> Builtins.of(call).lowering().lower(call)).hasMessage("max has no parameter `axis`");
    }

    @Test
    void outerPairsAColumnWithARow() {
        assertCells(call("outer", column("1 2 3"), matrix("2 5"), "-"), "-1 -4; 0 -3; 1 -2");
        assertCells(call("outer", column("3"), matrix("2 5"), "max"), "3 5");
        assertRefused("a column", "outer", matrix("1 2"), matrix("2 5"), "*");
        assertRefused("a row", "outer", column("1 2"), column("2 5"), "*");
        assertRefused("operator", "outer", column("1 2"), matrix("2 5"), "%*%");

        Expr.BuiltinCall call = (Expr.BuiltinCall) lower("outer", X, Y, text("*"));
        assertThat(refine(call, Fact.matrix(Fact.UNKNOWN, 1), Fact.matrix(1, 4), Fact.STRING))
                .isEqualTo(new Expr.Binary(BinaryOp.MULTIPLY, X, Y, SPAN));
        assertThat(refine(call, Fact.MATRIX, Fact.matrix(1, 4), Fact.STRING)).isSameAs(call);
    }

    @Test
    void ppredTakesAComparisonChosenAtRunTime() {
        assertCells(call("ppred", matrix("1 2 3"), 2, "!="), "1 0 1");
        assertRefused("comparison", "ppred", matrix("1"), 2, "+");
    }

    private static Expr text(String text) {
        return new Expr.Literal(new StringValue(text), SPAN);
    }

    private static Expr lower(String name, Expr... values) {
        Builtin builtin = requireNonNull(Builtins.find(name));
        List<Argument> arguments = new ArrayList<>();
        for (Expr value : values) {
            arguments.add(new Argument(
                    builtin.variadic() ? null : builtin.parameters().get(arguments.size()), value));
        }
        return builtin.lowering().lower(new Expr.BuiltinCall(builtin.name(), arguments, SPAN));
    }

    private static Expr refine(Expr.BuiltinCall call, Fact... facts) {
        List<String> names = call.arguments().stream().map(Argument::name).toList();
        return Builtins.of(call).refinement().refine(call, new Facts(names, List.of(facts)));
    }
}
