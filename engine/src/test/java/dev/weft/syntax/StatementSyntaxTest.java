package dev.weft.syntax;

import static dev.weft.syntax.Parsing.load;
import static dev.weft.syntax.Parsing.marked;
import static dev.weft.syntax.Parsing.outline;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.ValueType;
import dev.weft.program.Expr;
import dev.weft.program.Printer;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.program.UserFunction;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatementSyntaxTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x=1 y<-2;; z = x /* a */ + y. # b        | x = 1; y = 2; z = x + y
            x = a [b, c] = f()                       | x = a; MultiAssign b c (f())
            x = a[b, c] y[1] <- 2                    | x = a[b, c]; y[1, ] = 2
            x = a[1] [v[1, 2], c] <- f()             | x = a[1, ]; MultiAssign v[1, 2] c (f(), 1, 2)
            if (a) if (b) f() else g()               | If (a) {If (b) {Evaluate (f())} {Evaluate (g())}} {}
            if (a) x = 1; else if (b) {} else {y = 2}; | If (a) {x = 1} {If (b) {} {y = 2}}
            while (FALSE) {}; x = 1                  | While (FALSE) {}; x = 1
            for (i in -1:n + 1, anything=x) f()      | For i (-1, n + 1) {Evaluate (f())}
            parfor (i in seq(a, b, 2), par=p) {}     | Parfor i (a, b, 2, p) {}
            for (i in seq(3, 1)) {}                  | For i (3, 1) {}
            x += a - b                               | x = x + (a - b)
            X[i + 1, nrow(X)] += 1                   | X[i + 1, nrow(X)] = X[i + 1, nrow(X)] + 1
            X[1 + sample(3, 1), j:time()] += 1       | %1 = 1 + sample(3, 1); %2 = time(); X[%1, j:%2] = X[%1, j:%2] + 1
            f = function() {} X[f()] += 1            | %1 = f(); X[%1, ] = X[%1, ] + 1
            """)
    void statementsBecomeTheirTrees(String script, String expected) {
        assertThat(outline(load(script).body())).isEqualTo(expected);
    }

    @Test
    void aScriptMayBeEmpty() {
        assertThat(load("").body()).isEmpty();
        assertThat(load("# nothing yet").body()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void lineBreaksAreSpaceAndAreCounted(String lineEnd) {
        List<Statement> body =
                load("x = a # one\n + b\n\n  y = 2".replace("\n", lineEnd)).body();
        assertThat(outline(body)).isEqualTo("x = a + b; y = 2");
        assertThat(body.get(1).span()).hasToString("test.dml:4:3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"if (a > 1)", "while (a)", "for (i in 1:2)", "parfor (i in 1:2, check=0)"})
    void aCompoundStatementsSpanIsItsHeader(String header) {
        assertThat(marked(load(header + " { x = 1 }").body().get(0).span())).isEqualTo(header);
    }

    @Test
    void aFunctionIsVisibleAboveItsDefinitionAndHidesABuiltin() {
        Program program = load("""
                x = sum(mean(1))
                sum = function(Matrix[Double] X, int n = 2 * 3, scalar[string] s, Boolean b, list[unknown] L)
                    return (frame[string] F, Double d) { d = n }
                """);
        Expr.FunctionCall call = (Expr.FunctionCall) Parsing.lastValue(program);
        assertThat(call.children()).singleElement().isInstanceOf(Expr.BuiltinCall.class);
        UserFunction function = program.function(call);
        assertThat(function.parameters())
                .extracting(UserFunction.Parameter::type)
                .containsExactly(ValueType.MATRIX, ValueType.INT, ValueType.STRING, ValueType.BOOLEAN, ValueType.LIST);
        assertThat(function.results())
                .extracting(UserFunction.Parameter::type)
                .containsExactly(ValueType.FRAME, ValueType.DOUBLE);
        assertThat(Printer.text(function.parameters().get(1).defaultValue())).isEqualTo("2 * 3");
        assertThat(outline(function.body())).isEqualTo("d = n");
    }
}
