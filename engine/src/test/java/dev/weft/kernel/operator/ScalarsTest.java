package dev.weft.kernel.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.Frame;
import dev.weft.data.IntValue;
import dev.weft.data.ListValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.kernel.cellwise.Cells;
import dev.weft.kernel.strip.CellSamples;
import dev.weft.runtime.ScriptError;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ScalarsTest {
    private static final List<Value> VALUES = List.of(
            new IntValue(7),
            new DoubleValue(2),
            BooleanValue.TRUE,
            new StringValue("9"),
            DenseMatrix.ofCell(3),
            new Frame(1, List.of("a"), List.of(ValueType.INT)),
            ListValue.of(List.of()));

    @ParameterizedTest
    @CsvSource({
        "7, ADD, 2, 9",
        "7, ADD, 2.0, 9.0",
        "8, DIVIDE, 2, 4.0",
        "7, POWER, 2, 49.0",
        "-17, MODULO, 5, -2",
        "7, MAX, 2, 7",
        "TRUE, ADD, TRUE, 2.0",
        "1, AND, 2, TRUE",
        "TRUE, XOR, 0.5, FALSE",
        "9007199254740993, GREATER, 9007199254740992, TRUE",
        "NaN, NOT_EQUAL, NaN, TRUE",
        "NaN, LESS_EQUAL, 1, FALSE",
        "3, ADD, \"n, 3n",
        "\"10, LESS, \"9, TRUE",
        "\"1.0, EQUAL, 1, FALSE"
    })
    void binaryOperationsFollowTheTypesOfTheirOperands(String left, BinaryOp op, String right, String text) {
        assertThat(Scalars.binary(op, scalar(left), scalar(right)).text()).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource({
        "NEGATE, 3, -3",
        "NEGATE, TRUE, -1.0",
        "ABS, -3, 3.0",
        "SIGN, -3, -1.0",
        "NOT, 2.5, FALSE",
        "IS_NAN, NaN, 1.0"
    })
    void onlyNegationKeepsAnInt(UnaryOp op, String operand, String text) {
        assertThat(Scalars.unary(op, scalar(operand)).text()).isEqualTo(text);
    }

    @Test
    void stringsHaveNoArithmetic() {
        assertThatThrownBy(() -> Scalars.binary(BinaryOp.MULTIPLY, scalar("\"2"), scalar("2")))
                .isInstanceOf(ScriptError.class)
                .hasMessageContaining("string");
    }

    @ParameterizedTest
    @EnumSource
    void binaryTypeRulesCoverEveryResult(BinaryOp op) {
        for (Value left : VALUES) {
            for (Value right : VALUES) {
                ValueType actual = typeOf(() -> Cells.binary(op, left, right, CellSamples.workspace()));
                if (actual == null) {
                    continue;
                }
                assertThat(op.resultType(left.type(), right.type())).isEqualTo(actual);
                for (ValueType a : widenings(left)) {
                    for (ValueType b : widenings(right)) {
                        assertThat(op.resultType(a, b).join(actual))
                                .as("%s with %s", a, b)
                                .isEqualTo(op.resultType(a, b));
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void unaryTypeRulesCoverEveryResult(UnaryOp op) {
        for (Value operand : VALUES) {
            ValueType actual = typeOf(() -> Cells.unary(op, operand, CellSamples.workspace()));
            if (actual != null) {
                assertThat(op.resultType(operand.type())).isEqualTo(actual);
                assertThat(widenings(operand))
                        .allMatch(type -> op.resultType(type).join(actual) == op.resultType(type));
            }
        }
    }

    private static @Nullable ValueType typeOf(Supplier<Value> operation) {
        try {
            return operation.get().type();
        } catch (ScriptError refused) {
            return null;
        }
    }

    private static List<ValueType> widenings(Value value) {
        ValueType type = value.type();
        return List.of(type, type.join(ValueType.NUMBER), type.join(ValueType.SCALAR), ValueType.ANY);
    }

    private static Scalar scalar(String text) {
        if (text.startsWith("\"")) {
            return new StringValue(text.substring(1));
        }
        if (text.equals("TRUE")) {
            return BooleanValue.TRUE;
        }
        return text.matches("-?\\d+") ? new IntValue(Long.parseLong(text)) : new DoubleValue(Double.parseDouble(text));
    }
}
