package dev.weft.tests.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Outcome;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The built-ins that are syntax or operators, and so show only in a whole script. */
class OptionalBuiltinsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            print(exists(x)); x = 1; print(exists(x)); print(exists('x'))                     @ FALSE TRUE TRUE
            for (i in 1:2) { print(exists(x)); if (i > 0) x = i }                             @ FALSE TRUE
            for (i in seq(1, 0, 1)) x = 1; print(exists(i) | exists(x))                       @ FALSE
            x = 1; f = function(int a) { print(exists(a)); print(exists(x)) } f(1)            @ TRUE FALSE
            x = 1; parfor (i in 1:2) { print(exists(x)); x = i }                              @ TRUE TRUE
            parfor (i in 1:3) { if (i == 2) x = i }; print(exists(x))                         @ TRUE
            print(bitwAnd(12, 10)); print(bitwOr(12.7, 10)); print(bitwXor(-12, 10))          @ 8 14.0 -2
            print(bitwShiftL(1, 40)); print(bitwShiftR(-16, 2)); print(bitwShiftL(8, -1))     @ 1099511627776 -4 4
            print(bitwShiftL(1, 64)); print(bitwShiftR(-5, 99)); print(bitwAnd(NaN, 1))       @ 0 -1 NaN
            print(toString(bitwAnd(matrix('12 5 7 -1', 2, 2), t(seq(5, 6))), decimal=0))      @ 4 4 5 6
            h = 0; for (i in 1:5000) h = bitwXor(h, bitwShiftL(i, 1)); print(h)               @ 10000
            f = function() return (int a, int b) { a = 1; b = 2 } L = evalList('f'); print(as.scalar(L['b'])) @ 2
            f = function(list[unknown] L) { print(length(L)) } r = eval('f', list(7, 8))      @ 2
            print(ifelse(TRUE, abs(-1);, 2))                                                  @ 1.0
            """)
    void prints(String script, String expected) {
        Outcome outcome = Outcome.of(Outcome.PROJECT, "-s", script);
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out().strip().replace('\n', ' ')).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "X = read('a.h5', format='hdf5')",
                "write(X, 'a', format='JSON')",
                "write(X, 'hdfs://node/a')",
                "X = read('a', data_type='tensor')",
                "X = rand(dims=X)",
                "f = function(Tensor[Double] T) {}",
                "[Y, M] = transformencode(target=as.frame(X), spec='{ids: true, hash: [1], K: 9}')",
                "Y = typeof(as.frame(X))"
            })
    void namesWhatIsUnsupportedBeforeTheScriptStarts(String statement) {
        Outcome outcome = Outcome.of(Outcome.PROJECT, "-s", "X = seq(1, 3); print('started'); " + statement);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains("not supported");
    }
}
