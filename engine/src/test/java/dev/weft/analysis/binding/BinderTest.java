package dev.weft.analysis.binding;

import static dev.weft.syntax.Parsing.lastValue;
import static dev.weft.syntax.Parsing.marked;
import static dev.weft.syntax.Parsing.outline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.weft.program.Expr;
import dev.weft.program.Program;
import dev.weft.program.UserFunction;
import dev.weft.runtime.ScriptError;
import dev.weft.syntax.Parsing;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BinderTest {
    private static final String FUNCTIONS = """

            add = function(double a, double b = a) return (double r) { r = a + b }
            pair = function(double p) return (double p, double q) { if (p > 0) q = 1 }
            nothing = function() {}
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x = add(1, 2)                          | x = add(a=1, b=2)
            x = add(b=add(1), a=2)                 | x = add(b=add(a=1), a=2)
            x = toString(1, sep="")                | x = toString(target=1, sep="")
            x = list(a=1, b=add(2))                | x = list(a=1, b=add(a=2))
            x = castAsScalar(1)                    | x = as.scalar(x=1)
            [x] = sum(1)                           | x = sum(1)
            [x, y] = pair(1) z = pair(x)           | MultiAssign x y (pair(p=1)); z = pair(p=x)
            add(1) nothing() print("%d", 1)        | Evaluate (add(a=1)); Evaluate (nothing()); Evaluate (print("%d", 1))
            x = 1 x[add(1)] = 2                    | x = 1; x[add(a=1), ] = 2
            parfor (i in 1:add(1), par=add(2)) {}  | Parfor i (1, add(a=1), add(a=2)) {}
            """)
    void callsAreBound(String script, String expected) {
        assertThat(outline(bind(script).body())).isEqualTo(expected);
    }

    @Test
    void builtinsAreLoweredBottomUp() {
        Expr value = lastValue(bind("X = 1 y = sum(t(ceiling(X)))"));
        List<Class<?>> nodes = new ArrayList<>();
        value.forEachNode(node -> nodes.add(node.getClass()));
        assertThat(nodes)
                .containsExactly(Expr.Variable.class, Expr.Unary.class, Expr.Transpose.class, Expr.Aggregate.class);
    }

    @Test
    void defaultsAndBodiesOfFunctionsAreBound() {
        UserFunction function = bind("f = function(double a = sqrt(4)) { while (a) add(a) }")
                .functions()
                .get("f");
        assertThat(function.parameters().get(0).defaultValue()).isInstanceOf(Expr.Unary.class);
        assertThat(outline(function.body())).isEqualTo("While (a) {Evaluate (add(a=a))}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "if (FALSE) x = 1; print(x)",
                "for (i in 1:2) { if (i == 1) x = 1 else print(x) }",
                "for (i in 1:2) {} print(i)",
                "sum = 1; print(sum(sum))",
                "eval('nothing')"
            })
    void whatMayWorkIsLeftToRunTime(String script) {
        assertThat(bind(script).body()).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            if (1 > 2) print(phantom)                   | phantom  | no earlier statement assigns `phantom` | before this point
            total = 1 print(totl)                       | totl     | `totl`                      | did you mean `total`?
            x += 1                                      | x        | assigns `x`                 | before this point
            for (i in 1:2) { print(last) last = i }     | last     | assigns `last`              | before this point
            for (i in 1:i) {}                           | i        | assigns `i`                 | before this point
            parfor (i in 1:2, par=k) {}                 | k        | assigns `k`                 | before this point
            X[1, 1] = 2                                 | X[1, 1]  | must exist                  | matrix(0
            x = true                                    | true     | assigns `true`              | write TRUE
            x = add                                     | add      | assigns `add`               | add(...)
            n = 1 f = function() { print(n) }           | n        | assigns `n`                 | no outer variables
            f = function(int a = b, int b = 1) {}       | b        | assigns `b`                 | no outer variables
            f = function() return (int r) { s = 1 }     | r        | never assigns its result `r` | assign it
            x = frobnicate(1)                           | frobnicate | unknown function `frobnicate` | define it
            x = rowsums(1)                              | rowsums  | unknown function            | did you mean `rowSums`?
            x = pari(1)                                 | pari     | unknown function            | did you mean `pair`?
            x = paste(1, 2)                             | paste    | unknown function            | with `+`
            f = function() { x = conv2d(1) }            | conv2d   | `conv2d` is not supported   | DML function
            x = add(1, colour=2)                        | add      | no parameter `colour`       | add(a, [b])
            x = toString(1, decimals=2)                 | toString | no parameter `decimals`     | did you mean `decimal`?
            x = add(b=1)                                | add      | needs the argument `a`      | add(a, [b])
            x = add(1, a=2)                             | add      | given `a` twice             | add(a, [b])
            x = add(1, 2, 3)                            | add      | at most 2 arguments, but got 3 | add(a, [b])
            x = add(b=1, 2, 3)                          | add      | at most 2 arguments, but got 3 | add(a, [b])
            print()                                     | print    | at least 1 argument         | pass it
            [x, y, z] = pair(1)                         | pair     | 2 results, too few for 3    | spare targets
            [x, y] = sum(1)                             | sum      | 1 result, too few for 2     | spare targets
            [x, y] = exists(z)                          | exists   | 1 result, too few for 2     | spare targets
            x = 1 + nothing()                           | nothing  | has no result               | return (type name)
            x = print(1)                                | print    | has no result               | statement of its own
            sum(1)                                      | sum      | result of sum is not used   | print(
            rand(rows=1, cols=1)                        | rand     | result of rand is not used  | assign it
            """)
    void aFaultIsFoundBeforeTheScriptStarts(String script, String place, String problem, String advice) {
        ScriptError error = assertThrows(ScriptError.class, () -> bind(script));
        assertThat(error.getMessage()).contains(problem);
        assertThat(error.advice()).contains(advice);
        assertThat(marked(error.span())).isEqualTo(place);
    }

    private static Program bind(String script) {
        return Binder.bind(Parsing.load(script + FUNCTIONS));
    }
}
