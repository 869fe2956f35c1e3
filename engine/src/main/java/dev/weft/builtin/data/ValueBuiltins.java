package dev.weft.builtin.data;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import dev.weft.builtin.Casts;
import dev.weft.builtin.Effect;
import dev.weft.builtin.Facts;
import dev.weft.builtin.Invocation;
import dev.weft.data.Grid;
import dev.weft.data.IntValue;
import dev.weft.data.ListValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.kernel.operator.Fact;
import dev.weft.program.LibraryNames;
import dev.weft.runtime.ScriptError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sizes, casts and the clock. */
public final class ValueBuiltins implements BuiltinFamily {
    @Override
    public List<String> names() {
        return List.of(
                "nrow",
                "ncol",
                "length",
                "as.scalar/castAsScalar",
                "as.matrix",
                "as.integer",
                "as.double",
                "as.logical/as.boolean",
                LibraryNames.PREFIX_BUILTIN,
                "exists",
                "time");
    }

    @Override
    public @Nullable Builtin declare(Builtin.Builder builtin) {
        return switch (builtin.name()) {
            case "nrow" -> Size.ROWS.declare(builtin);
            case "ncol" -> Size.COLS.declare(builtin);
            case "length" -> Size.CELLS.declare(builtin);
            case "as.scalar" ->
                builtin.takes("x")
                        .about("The value in a 1 x 1 matrix or frame, or in a list of one entry.")
                        .yields(ValueBuiltins::scalarFact)
                        .runs(call -> Casts.toScalar(call.value("x")));
            case "as.matrix" ->
                builtin.takes("x")
                        .about(
                                "A matrix from a scalar, a frame of numbers (null and `NA` are NaN), a list of one matrix or a list of scalars.")
                        .yields(ValueBuiltins::matrixFact)
                        .runs(call -> Casts.toMatrix(call.value("x"), call.workspace()));
            case "as.integer" -> conversion(builtin, ValueType.INT);
            case "as.double" -> conversion(builtin, ValueType.DOUBLE);
            case "as.logical" -> conversion(builtin, ValueType.BOOLEAN);
            case LibraryNames.PREFIX_BUILTIN ->
                builtin.takes("x")
                        .yields(arguments -> arguments.get(0).type() == ValueType.ANY
                                ? Fact.STRING
                                : Fact.of(prefix(arguments.get(0).type())))
                        .runs(call -> prefix(call.get(0).type()));
            // Calls that name a variable are gone before they are bound.
            case "exists" ->
                builtin.takes("x")
                        .about("Whether the variable `x`, or `\"x\"`, has been assigned.")
                        .lowersTo(call -> {
                            throw new ScriptError(
                                    "exists needs the name of a variable, and must stand in a statement",
                                    "write exists(x) or exists(\"x\")");
                        });
            case "time" ->
                builtin.about("Nanoseconds from an arbitrary origin, as an int.")
                        .effect(Effect.READS_CLOCK)
                        .yields(Fact.INT)
                        .runs(call -> new IntValue(System.nanoTime()));
            default -> null;
        };
    }

    /** A list counts as a column of its entries. */
    private enum Size implements Builtin.ShapeRule, Builtin.Implementation {
        ROWS,
        COLS,
        CELLS;

        Builtin declare(Builtin.Builder builtin) {
            return builtin.takes("x")
                    .about("The number of rows, columns or cells, as an int. A list counts as a column.")
                    .yields(this)
                    .runs(this);
        }

        @Override
        public Fact of(Facts arguments) {
            Fact x = arguments.get(0);
            long cols = x.type() == ValueType.LIST ? 1 : x.cols();
            boolean known = (this == COLS || x.rows() != Fact.UNKNOWN) && (this == ROWS || cols != Fact.UNKNOWN);
            return known ? Fact.of(measure(x.rows(), cols)) : Fact.INT;
        }

        @Override
        public Value call(Invocation call) {
            if (call.get(0) instanceof Grid grid) {
                return measure(grid.height(), grid.width());
            }
            if (call.get(0) instanceof ListValue list) {
                return measure(list.size(), 1);
            }
            throw call.wrongType("x", "a matrix, a frame or a list", "a scalar has no size; as.matrix makes it 1 x 1");
        }

        private IntValue measure(long rows, long cols) {
            return new IntValue(this == ROWS ? rows : this == COLS ? cols : rows * cols);
        }
    }

    private static Fact scalarFact(Facts arguments) {
        Fact x = arguments.get(0);
        return x.isMatrix() ? Fact.DOUBLE : x.type().isScalar() ? x : Fact.of(ValueType.SCALAR);
    }

    private static Fact matrixFact(Facts arguments) {
        Fact x = arguments.get(0);
        if (x.type().isScalar()) {
            return Fact.matrix(1, 1);
        }
        return x.isMatrix() || x.type() == ValueType.FRAME ? Facts.matrixLike(x) : Fact.MATRIX;
    }

    private static Builtin conversion(Builtin.Builder builtin, ValueType type) {
        return builtin.takes("x")
                .about("Converts a scalar. Strings are parsed, and an int is truncated toward zero.")
                .yields(arguments -> {
                    Scalar constant = arguments.get(0).constant();
                    return constant != null && constant.type().isNumeric()
                            ? Fact.of(constant.convertTo(type))
                            : Fact.of(type);
                })
                .runs(call -> call.scalar("x").convertTo(type));
    }

    private static StringValue prefix(ValueType type) {
        return new StringValue(LibraryNames.prefixFor(type));
    }
}
