package dev.weft.builtin;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.weft.builtin.catalog.Builtins;
import dev.weft.data.ListValue;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.TextLayout;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.Fact;
import dev.weft.runtime.Folders;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.runtime.Span;
import dev.weft.runtime.threads.ThreadBudget;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Calls a built-in as a script would, and holds every call to what all built-ins promise: the same cells from views
 * and sparse matrices, on several threads and with used buffers; untouched arguments; and a shape rule that is true.
 */
public final class Calls {
    record Named(String name, Object value) {}

    private static final Span SPAN = new Span(new Source("test.dml", "f()"), 1, 1, 1);

    private Calls() {}

    public static Named named(String name, Object value) {
        return new Named(name, value);
    }

    /** Rows are separated by semicolons. */
    public static DenseMatrix matrix(String text) {
        String[] rows = text.split(";", -1);
        double[] cells = Arrays.stream(text.strip().split("[; ]+"))
                .mapToDouble(Double::parseDouble)
                .toArray();
        return new DenseMatrix(rows.length, cells.length / rows.length, cells);
    }

    public static DenseMatrix column(String text) {
        return DenseMatrix.column(matrix(text).array());
    }

    public static ListValue list(Object... entries) {
        return (ListValue) call("list", entries);
    }

    public static Matrix matrixOf(String builtin, Object... arguments) {
        return (Matrix) call(builtin, arguments);
    }

    public static double numberOf(String builtin, Object... arguments) {
        return ((Scalar) call(builtin, arguments)).asDouble();
    }

    public static void assertCells(Value actual, String expected) {
        assertCells(actual, matrix(expected));
    }

    public static void assertCells(Value actual, Matrix expected) {
        assertThat(actual.describe()).isEqualTo(expected.describe());
        assertThat(Arrays.equals(cells((Matrix) actual), cells(expected)))
                .withFailMessage(() ->
                        "expected " + TextLayout.DEFAULT.show(expected) + " but got " + TextLayout.DEFAULT.show(actual))
                .isTrue();
    }

    public static void assertNear(Value actual, Matrix expected) {
        assertThat(actual.describe()).isEqualTo(expected.describe());
        assertThat(cells((Matrix) actual)).containsExactly(cells(expected), within(1e-10));
    }

    public static void assertRefused(String message, String builtin, Object... arguments) {
        assertThatThrownBy(() -> call(builtin, arguments))
                .isInstanceOf(ScriptError.class)
                .hasMessageContaining(message);
    }

    public static double[] cells(Matrix matrix) {
        return matrix.toDense().copy().array();
    }

    public static Value call(String builtin, Object... arguments) {
        Value result = callIn(new Context(1), builtin, arguments);
        List<UnaryOperator<Matrix>> layouts = List.of(Calls::asView, Matrix::toSparse, Matrix::toDense);
        for (UnaryOperator<Matrix> layout : layouts) {
            Context context = new Context(3);
            if (result instanceof Matrix matrix) {
                double[] used = new double[(int) matrix.cells()];
                Arrays.fill(used, -77);
                context.workspace().recycle(used);
            }
            assertSame(run(context, builtin, arguments, layout), result);
        }
        return result;
    }

    /** Once, with the arguments as they are. */
    public static Value callIn(Context context, String builtin, Object... arguments) {
        return run(context, builtin, arguments, matrix -> matrix);
    }

    private static Value run(Context context, String name, Object[] arguments, UnaryOperator<Matrix> layout) {
        Builtin builtin = requireNonNull(Builtins.find(name));
        List<String> names = new ArrayList<>();
        List<Value> values = new ArrayList<>();
        for (Object argument : arguments) {
            String positional = builtin.variadic() || argument instanceof Named
                    ? null
                    : builtin.parameters().get(names.size());
            names.add(argument instanceof Named named ? named.name() : positional);
            Value value = EffectRecorder.valueOf(argument instanceof Named named ? named.value() : argument);
            values.add(value instanceof Matrix matrix ? layout.apply(matrix) : value);
        }
        if (!builtin.variadic()) {
            assertThat(builtin.parameters()).containsAll(names);
        }
        List<Value> before = values.stream()
                .map(value -> value instanceof DenseMatrix dense ? dense.copy() : value)
                .toList();
        Value result = builtin.implementation().call(new Invocation(builtin.name(), names, values, context, SPAN));
        for (int i = 0; i < values.size(); i++) {
            if (values.get(i) instanceof DenseMatrix) {
                assertSame(values.get(i), before.get(i));
            }
        }
        Value first = builtin.results() > 1 ? ((ListValue) result).entries().get(0) : result;
        checkShapeRule(builtin, names, values, first, type -> type);
        checkShapeRule(builtin, names, values, first, type -> type.isNumeric() ? ValueType.NUMBER : type);
        checkShapeRule(builtin, names, values, first, type -> type.isScalar() ? ValueType.SCALAR : type);
        return result;
    }

    /** Tries every way of knowing each argument fully, by its widened type, or not at all. */
    private static void checkShapeRule(
            Builtin builtin, List<String> names, List<Value> values, Value result, UnaryOperator<ValueType> widening) {
        Fact truth = Fact.of(result);
        for (int choice = 0; choice < Math.pow(3, values.size()); choice++) {
            List<Fact> facts = new ArrayList<>();
            for (int i = 0, rest = choice; i < values.size(); i++, rest /= 3) {
                Value value = values.get(i);
                facts.add(
                        rest % 3 == 0
                                ? Fact.of(value)
                                : rest % 3 == 1 ? Fact.of(widening.apply(value.type())) : Fact.ANY);
            }
            Fact claim = builtin.shapeRule().of(new Facts(names, facts));
            boolean holds = claim.type().join(truth.type()) == claim.type()
                    && (claim.rows() == Fact.UNKNOWN || claim.rows() == truth.rows())
                    && (claim.cols() == Fact.UNKNOWN || claim.cols() == truth.cols())
                    && (claim.constant() == null || claim.constant().equals(result));
            assertThat(holds)
                    .withFailMessage(() -> facts + " gave " + claim + " for " + truth)
                    .isTrue();
        }
    }

    private static Matrix asView(Matrix matrix) {
        double[] around = new double[(matrix.rows() + 2) * (matrix.cols() + 3)];
        Arrays.fill(around, 99);
        return new DenseMatrix(matrix.rows() + 2, matrix.cols() + 3, around)
                .slice(new Region(1, 2, matrix.rows(), matrix.cols()))
                .assign(0, 0, matrix);
    }

    private static void assertSame(Value actual, Value expected) {
        if (expected instanceof Matrix matrix) {
            assertCells(actual, matrix);
        } else if (expected instanceof ListValue list) {
            assertThat(actual.describe()).isEqualTo(list.describe());
            for (int i = 0; i < list.size(); i++) {
                assertSame(((ListValue) actual).entries().get(i), list.entries().get(i));
            }
        } else {
            assertThat(TextLayout.DEFAULT.show(actual)).isEqualTo(TextLayout.DEFAULT.show(expected));
        }
    }

    /** Counts the seeds taken, and answers a function call with its arguments. */
    public static final class Context implements CallContext {
        @Override
        public Value callHost(String name, List<Value> arguments) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Folders folders() {
            return Folders.ALL;
        }

        private final Workspace workspace;
        public int seedsTaken;
        public String called = "";
        public List<String> argumentNames = List.of();

        public Context(int threads) {
            workspace = new Workspace(new ThreadBudget(threads));
        }

        @Override
        public Workspace workspace() {
            return workspace;
        }

        @Override
        public long nextSeed() {
            return ++seedsTaken;
        }

        @Override
        public ListValue callFunction(String name, ListValue arguments, Span caller) {
            called = name;
            argumentNames = arguments.names();
            return arguments;
        }

        @Override
        public void print(String line) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Path pathToRead(String path) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void writeFile(String path, Consumer<Path> writer) {
            throw new UnsupportedOperationException();
        }
    }
}
