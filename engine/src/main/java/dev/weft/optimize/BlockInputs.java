package dev.weft.optimize;

import dev.weft.analysis.Liveness;
import dev.weft.analysis.Names;
import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.operator.Fact;
import dev.weft.program.Expr;
import dev.weft.program.Statement;
import dev.weft.runtime.Threshold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The variables that a basic block reads, and how much of their values its plan may depend on: their signature.
 *
 * <p>Planning costs about as much as a pass over a large matrix. So a block that makes such a pass is planned for its
 * exact shapes, its sparsity and the scalars that set sizes; any other only for its types, and which matrices are vectors.
 */
public final class BlockInputs {

    /** Of a signature, for each input. */
    private static final int WORDS = 3;

    private static final long ROW = 1;
    private static final long COLUMN = 2;
    private static final long SPARSE = 4;
    private static final long EXACT = 8;
    private static final long LARGE = 16;
    private static final int TYPE_SHIFT = 5;
    private static final int DENSITY_SHIFT = 9;
    private static final long NUMBER = code(ValueType.NUMBER);
    private static final long MATRIX = code(ValueType.MATRIX);

    private final List<String> names;
    private final boolean[] usedWhole;
    private final boolean[] setsSize;

    public BlockInputs(List<Statement> block, Scope scope) {
        names = new ArrayList<>(Liveness.before(block, Set.of()));
        Set<String> whole = new HashSet<>();
        Set<String> sizes = new HashSet<>();
        for (Statement statement : block) {
            for (Expr expr : statement.expressions()) {
                classify(expr, whole, sizes);
            }
        }
        usedWhole = new boolean[names.size()];
        setsSize = new boolean[names.size()];
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            usedWhole[i] = whole.contains(name);
            // One that changes with every iteration would have the block planned as often.
            setsSize[i] = sizes.contains(name)
                    && (scope.loops().isEmpty() || !scope.loops().get(0).contains(name));
        }
    }

    private static void classify(Expr expr, Set<String> whole, Set<String> sizes) {
        boolean passesOver = !(expr instanceof Expr.Index || expr instanceof Expr.Call || expr instanceof Expr.Planned);
        for (Expr child : expr.children()) {
            if (passesOver && child instanceof Expr.Variable variable) {
                whole.add(variable.name());
            }
            if (expr instanceof Expr.BuiltinCall
                    || (expr instanceof Expr.Index index && !index.subscripts().isCell())) {
                sizes.addAll(Names.readBy(child));
            }
            classify(child, whole, sizes);
        }
    }

    public List<String> names() {
        return names;
    }

    /** For each input: its kind, and its height and width or its value. An input that has no value is null. */
    public long[] sign(@Nullable Value[] values) {
        long[] signature = new long[WORDS * values.length];
        boolean large = false;
        for (int i = 0; i < values.length; i++) {
            signature[WORDS * i] = kind(i, values[i]);
            large |= (signature[WORDS * i] & LARGE) != 0;
        }
        if (large) {
            signExactly(values, signature);
        }
        return signature;
    }

    /** Whether one input fits a signature. It says no to one with exact shapes, which has to be compared whole. */
    public boolean fitsRoughly(int input, @Nullable Value value, long[] signature) {
        return signature[WORDS * input] == kind(input, value);
    }

    /** Whether a signature would be the same if one input had this value. */
    public boolean fits(int input, @Nullable Value value, long[] signature) {
        long[] words = new long[signature.length];
        words[WORDS * input] = kind(input, value);
        if (isExact(signature)) {
            @Nullable Value[] values = new Value[names.size()];
            values[input] = value;
            signExactly(values, words);
        }
        return Arrays.equals(words, WORDS * input, WORDS * (input + 1), signature, WORDS * input, WORDS * (input + 1));
    }

    /** Whether a signature has exact shapes. */
    public static boolean isExact(long[] signature) {
        for (int i = 0; i < signature.length; i += WORDS) {
            if ((signature[i] & EXACT) != 0) {
                return true;
            }
        }
        return false;
    }

    private long kind(int input, @Nullable Value value) {
        if (value instanceof DoubleValue || value instanceof IntValue || value instanceof BooleanValue) {
            return NUMBER;
        }
        if (!(value instanceof Matrix matrix)) {
            return code(value == null ? ValueType.ANY : value.type());
        }
        long stored = matrix.isSparse() ? matrix.sparseEntries() : matrix.cells();
        return MATRIX
                | (matrix.height() == 1 ? ROW : 0)
                | (matrix.width() == 1 ? COLUMN : 0)
                | (matrix.isSparse() ? SPARSE : 0)
                | (usedWhole[input] && Threshold.EXACT_PLANS.isReachedBy(stored) ? LARGE : 0);
    }

    private void signExactly(@Nullable Value[] values, long[] signature) {
        for (int i = 0; i < values.length; i++) {
            if (values[i] instanceof Matrix matrix) {
                long cellsPerEntry = matrix.isSparse() ? matrix.cells() / (matrix.sparseEntries() + 1) : 0;
                signature[WORDS * i] |=
                        EXACT | Long.highestOneBit(Math.min(cellsPerEntry, Integer.MAX_VALUE)) << DENSITY_SHIFT;
                signature[WORDS * i + 1] = matrix.height();
                signature[WORDS * i + 2] = matrix.width();
            } else if (setsSize[i] && values[i] instanceof IntValue whole) {
                signature[WORDS * i] |= EXACT;
                signature[WORDS * i + 1] = whole.value();
            }
        }
    }

    private static long code(ValueType type) {
        return (long) type.ordinal() << TYPE_SHIFT;
    }

    /** All that a signature says. */
    public Map<String, Fact> facts(long[] signature) {
        Map<String, Fact> facts = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            facts.put(names.get(i), fact(signature[WORDS * i], signature[WORDS * i + 1], signature[WORDS * i + 2]));
        }
        return facts;
    }

    private static Fact fact(long kind, long detail, long width) {
        ValueType type = ValueType.values()[(int) (kind % (1 << DENSITY_SHIFT)) >> TYPE_SHIFT];
        boolean exact = (kind & EXACT) != 0;
        if (type != ValueType.MATRIX) {
            return exact ? Fact.of(new IntValue(detail)) : Fact.of(type);
        }
        double density = (kind & SPARSE) == 0 ? 1 : 1.0 / Math.max(8, kind >> DENSITY_SHIFT);
        Fact shape = exact
                ? Fact.matrix(detail, width)
                : Fact.matrix((kind & ROW) != 0 ? 1 : Fact.UNKNOWN, (kind & COLUMN) != 0 ? 1 : Fact.UNKNOWN);
        return shape.withDensity(density);
    }
}
