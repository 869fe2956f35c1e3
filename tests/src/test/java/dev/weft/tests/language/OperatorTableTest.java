package dev.weft.tests.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.tests.Engine;
import dev.weft.tests.Forcing;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each entry of the table can be spelled, and has one value in the interpreter, in bytecode and on strips. */
class OperatorTableTest {
    private static final List<String> OPERANDS = List.of("(7 - 2 * i)", "(0.75 - i / 4)", "(i > 0)");

    private final Engine engine = new Engine(1);

    @AfterEach
    void close() {
        engine.close();
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "ROUND_ZEROING")
    void ofOneCell(UnaryOp op) {
        check(op.symbol() + "(x)");
    }

    @ParameterizedTest
    @EnumSource
    void ofTwoCells(BinaryOp op) {
        check(Character.isLetter(op.symbol().charAt(0)) ? op.symbol() + "(x, y)" : "x " + op.symbol() + " y");
    }

    private void check(String expression) {
        StringBuilder script = new StringBuilder("R = matrix(0, 5, 1)\n");
        for (String left : OPERANDS) {
            for (String right : OPERANDS) {
                script.append(
                        "for (i in 1:5) { x = %s; y = %s; z = %s; R[i, 1] = z }; print(z + toString(R, decimal=17))\n"
                                .formatted(left, right, expression));
            }
        }
        script.append("""
                X = seq(-3, 3, 0.25); Y = rev(X) + 1
                x = X; y = Y; Z = %1$s
                for (i in 1:nrow(X)) {
                  x = as.scalar(X[i, 1]); y = as.scalar(Y[i, 1])
                  z = as.double(%1$s); cell = as.scalar(Z[i, 1])
                  assert(z == cell | (z != z & cell != cell))
                }
                """.formatted(expression));
        List<String> log = new ArrayList<>();
        Engine.Transcript interpreted =
                engine.run(script.toString(), settings -> settings.hotIterations(Forcing.NEVER));
        Engine.Transcript compiled = engine.run(
                script.toString(),
                settings -> settings.hotIterations(1).stats(1000).log(log::add));

        assertThat(interpreted.error()).isEmpty();
        assertThat(compiled).isEqualTo(interpreted);
        assertThat(String.join("", log)).contains("Loops compiled to bytecode: " + (OPERANDS.size() * OPERANDS.size()));
    }
}
