package dev.weft.syntax;

import static dev.weft.syntax.Parsing.marked;
import static dev.weft.syntax.Parsing.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.runtime.ScriptError;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyntaxErrorsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '~', textBlock = """
            while (a) { break }                ¦ break    ¦ has no `break`              ¦ while loop
            for (i in 1:3) { next y = 2 }      ¦ next     ¦ has no `next`               ¦ inside an if
            f = function() { return(1) }       ¦ return   ¦ no `return` statement       ¦ assign it
            if (a) {} elif (f(b)) {}           ¦ elif     ¦ has no `elif`               ¦ else if
            def f(x): y = 1                    ¦ def      ¦ has no `def`                ¦ name = function
            if (a and b) {}                    ¦ and      ¦ has no `and`                ¦ `&`
            x = not b                          ¦ not      ¦ has no `not`                ¦ `!`
            X[1, 1] -= 2                       ¦ -        ¦ has no `-=`                 ¦ x = x - y
            x++                                ¦ +        ¦ has no `++`                 ¦ x += 1
            y = x ** 2                         ¦ *        ¦ has no `**`                 ¦ x ^ y
            y = 1 // note                      ¦ /        ¦ has no `//`                 ¦ `#`
            y = L[[1]]                         ¦ [        ¦ has no `[[`                 ¦ L[i]
            y = 5L z = 2                       ¦ 5        ¦ `5L` is not a number        ¦ no suffix
            y = t(A)[1,]                       ¦ [        ¦ only a name can be indexed  ¦ to a variable
            A[1,][2] = 3                       ¦ [        ¦ only a name can be indexed  ¦ to a variable
            y = a.b                            ¦ a.b      ¦ cannot contain a dot        ¦ a_b
            y = as.numeric(a)                  ¦ as.numeric ¦ cannot contain a dot      ¦ as.double
            y = df$col                         ¦ $col     ¦ does not select             ¦ L["name"]
            y = a % b                          ¦ %        ¦ `%` has no meaning          ¦ `%%`
            y = “a”                            ¦ “        ¦ U+201C                      ¦ straight quotes
            y = "abc                           ¦ "        ¦ string is never closed      ¦ end it with "
            y = "C:\\data"                     ¦ "C:\\data" ¦ unknown escape `\\d`      ¦ use `/`
            y = 1 /* abc                       ¦ /*       ¦ comment is never closed     ¦ `*/`
            y = f(a[1)                         ¦ [        ¦ never closed                ¦ `]`
            if (a) { y = 1                     ¦ {        ¦ never closed                ¦ `}`
            if (a) { y = 1) }                  ¦ )        ¦ closes nothing              ¦ remove it
            for (x in v) {}                    ¦ v        ¦ a loop runs over            ¦ 1:nrow(v)
            for (x in seq(1)) {}               ¦ seq(1)   ¦ seq(a, b, step)             ¦ 1:nrow(v)
            for (i = 0; i < 3; i++) {}         ¦ =        ¦ expected `in`               ¦ for (i in 1:n)
            if x > 0: y = 1                    ¦ x        ¦ expected `(`                ¦ in parentheses
            if (x): y = 1                      ¦ :        ¦ does not start with `:`     ¦ { }
            if (X[1, 1] = 1) {}                ¦ =        ¦ assignment is not a value   ¦ `==`
            if (x<-1) {}                       ¦ <-       ¦ assignment is not a value   ¦ x < -1
            if (a) y = 1; z = 2 else y = 3     ¦ else     ¦ follows no `if`             ¦ { }
            x = y = 1                          ¦ =        ¦ no variable of its own      ¦ for each variable
            a, b = f()                         ¦ ,        ¦ go in brackets              ¦ [a, b] =
            [a, b] = 1                         ¦ [a, b]   ¦ results of a call           ¦ statement of its own
            x = 1:10                           ¦ :        ¦ only in a subscript         ¦ seq(from, to)
            x = X[:, 1]                        ¦ :        ¦ two ends                    ¦ X[, 1]
            x = X[2:, 1]                       ¦ ,        ¦ expected a value            ¦ both ends
            x = X[1, 2, 3]                     ¦ ,        ¦ at most two subscripts      ¦ X[rows, cols]
            x = [1, 2]                         ¦ [        ¦ only as an argument         ¦ matrix(
            { x = 1 }                          ¦ {        ¦ a block must belong         ¦ remove the braces
            x + 1                              ¦ x        ¦ neither an assignment       ¦ print(value)
            x = a + * b                        ¦ *        ¦ expected a value            ¦ after `+`
            x = f(a,)                          ¦ )        ¦ expected a value            ¦ last comma
            x = f(a b)                         ¦ b        ¦ expected `)`                ¦ operator or comma
            x =                                ¦ =        ¦ the script ends             ¦ after `=`
            x = 99999999999999999999           ¦ 99999999999999999999 ¦ too large       ¦ `.0`
            int x = 1                          ¦ int      ¦ not declared with a type    ¦ leave out
            String = "a"                       ¦ String   ¦ reserved word               ¦ another name
            source = 1                         ¦ source   ¦ reserved word               ¦ another name
            pi = 3                             ¦ pi       ¦ is a constant               ¦ another name
            for (Inf in 1:2) {}                ¦ Inf      ¦ is a constant               ¦ another name
            a::b = 3                           ¦ a::b     ¦ can only be called          ¦ without `::`
            x = $budget                        ¦ $budget  ¦ was not given               ¦ -nvargs budget=
            f = function() { x = $2 }          ¦ $2       ¦ was not given               ¦ -args
            x = ifdef(a, 1)                    ¦ a        ¦ expected a `$` argument     ¦ ifdef($name
            source("a.dml") x = 1              ¦ x        ¦ expected `as`               ¦ as alias
            f = function(x, y) {}              ¦ ,        ¦ a type and then a name      ¦ double x
            f = function(matrix X) {}          ¦ matrix   ¦ is not a type               ¦ matrix[double]
            f = function(int a, int a) {}      ¦ a        ¦ declared twice              ¦ rename
            f = function() return (int r=1) {} ¦ int r=1  ¦ cannot have a default       ¦ assign it
            f = function() {} f = function() {} ¦ f       ¦ defined twice               ¦ rename
            if (a) { f = function() {} }       ¦ f        ¦ inside a block              ¦ top level
            f += function() {}                 ¦ f +=     ¦ not a value                 ¦ name = function
            x = g(function(x) x)               ¦ function ¦ only be defined under a name ¦ name = function
            f = externalFunction()             ¦ externalFunction ¦ not supported       ¦ in DML
            """)
    void anErrorHasAPlaceACauseAndARemedy(String script, String place, String problem, String advice) {
        ScriptError error = refusal(script);
        assertThat(marked(error.span())).isEqualTo(place);
        assertThat(error.getMessage()).contains(problem);
        assertThat(error.advice()).contains(advice);
    }

    @Test
    void aLostQuoteIsTracedToItsLine() {
        ScriptError error = refusal("x = 1\nprint(\"one)\nprint(\"two\")\n");
        assertThat(error.notes())
                .singleElement()
                .extracting(ScriptError.Note::span)
                .hasToString("test.dml:2:7");
    }

    @Test
    void aVeryLongLineIsShownOnlyAroundTheFault() {
        String terms = "1 + ".repeat(5_000);
        List<String> excerpt =
                refusal("x = " + terms + "? " + terms).span().excerpt().lines().toList();
        assertThat(excerpt.get(0)).startsWith("  ...").endsWith("...").hasSizeLessThan(400);
        assertThat(excerpt.get(1).indexOf('^')).isEqualTo(excerpt.get(0).indexOf('?'));
    }

    @Test
    void theWordsOfOtherLanguagesAreStillNames() {
        assertThat(Parsing.load("break = 1 next = break def = next").body()).hasSize(3);
        assertThat(refusal("x = f(next 1)").getMessage()).startsWith("expected `)`");
    }
}
