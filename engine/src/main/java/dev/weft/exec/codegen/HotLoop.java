package dev.weft.exec.codegen;

import dev.weft.analysis.Liveness;
import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.exec.run.Run;
import dev.weft.exec.step.Cursor;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.kernel.operator.Fact;
import dev.weft.optimize.Scope;
import dev.weft.program.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts a loop's iterations and, once they are many, moves it to bytecode that is compiled for the types it then has. */
public final class HotLoop {
    private static final int MOST_VARIANTS = 8;

    /** The types that a loop is compiled for. A variable's position here is its code in a signature. */
    private static final List<Fact> ENTRY_FACTS = List.of(
            Fact.ANY,
            Fact.INT,
            Fact.DOUBLE,
            Fact.BOOLEAN,
            Fact.STRING,
            Fact.MATRIX,
            Fact.matrix(1, Fact.UNKNOWN),
            Fact.matrix(Fact.UNKNOWN, 1),
            Fact.matrix(1, 1));

    private static final int FIRST_MATRIX = 5;

    private record Variant(byte[] signature, @Nullable Linkage linkage) {}

    /** A loop's bytecode by signature, which all workers share. It is null for one that does not compile. */
    private static final class Compilations {
        private final Map<String, @Nullable CompiledLoop> bySignature = new HashMap<>();
    }

    private final Unit unit;
    private final Run run;
    private final Statement.Loop loop;
    private final Scope inside;
    private final List<Variant> variants = new ArrayList<>(0);
    private @Nullable List<String> inputs;
    private int[] inputSlots = {};
    private byte[] signature = {};
    private long untilHot;
    private long backOff = 1;

    public HotLoop(Unit unit, Statement.Loop loop, Scope inside) {
        this.unit = unit;
        this.loop = loop;
        this.inside = inside;
        this.run = unit.run;
        this.untilHot = run.settings.hotIterations;
    }

    /**
     * Called before each iteration. Runs the rest of the loop as bytecode if it can, and returns whether it did.
     *
     * @param cursor null for a {@code while}
     */
    public boolean finishes(SymbolTable table, @Nullable Cursor cursor) {
        if (untilHot > 0) {
            untilHot--;
            return false;
        }
        boolean fractional = cursor != null && cursor.isFractional();
        for (Linkage linkage = linkageFor(table, fractional);
                linkage != null;
                linkage = linkageFor(table, fractional)) {
            backOff = 1;
            if (run(linkage, table, cursor)) {
                return true;
            }
        }
        // The types may yet settle into something that compiles.
        untilHot = backOff;
        backOff = Math.min(2 * backOff, 1 << 16);
        return false;
    }

    private boolean run(Linkage linkage, SymbolTable table, @Nullable Cursor cursor) {
        table.fit();
        return unit.observer.isTiming()
                ? unit.observer.time("bytecode", loop, table, () -> linkage.code.run(linkage, table, cursor))
                : linkage.code.run(linkage, table, cursor);
    }

    private @Nullable Linkage linkageFor(SymbolTable table, boolean fractional) {
        if (inputs == null) {
            inputs = new ArrayList<>(Liveness.atHead(loop, Set.of()));
            inputSlots = unit.slots(inputs);
            signature = new byte[inputSlots.length + 1];
        }
        for (int i = 0; i < inputSlots.length; i++) {
            signature[i] = code(table, inputSlots[i]);
        }
        signature[inputSlots.length] = (byte) (fractional ? 1 : 0);
        for (Variant variant : variants) {
            if (Arrays.equals(variant.signature, signature)) {
                return variant.linkage;
            }
        }
        if (variants.size() == MOST_VARIANTS) {
            return null;
        }
        Map<String, Fact> entry = new HashMap<>();
        for (int i = 0; i < inputSlots.length; i++) {
            entry.put(inputs.get(i), ENTRY_FACTS.get(signature[i]));
        }
        CompiledLoop compiled = compile(entry, fractional);
        Variant variant = new Variant(signature.clone(), compiled == null ? null : new Linkage(compiled, unit));
        variants.add(variant);
        return variant.linkage;
    }

    private @Nullable CompiledLoop compile(Map<String, Fact> entry, boolean fractional) {
        Compilations all = run.shared(loop, Compilations.class, Compilations::new);
        String key = Arrays.toString(signature);
        synchronized (all) {
            if (!all.bySignature.containsKey(key)) {
                long started = System.nanoTime();
                CompiledLoop code = LoopCompiler.compile(run, loop, inside, entry, fractional);
                if (run.statistics != null && code != null) {
                    run.statistics.compiled(System.nanoTime() - started);
                }
                all.bySignature.put(key, code);
            }
            return all.bySignature.get(key);
        }
    }

    private static byte code(SymbolTable table, int slot) {
        Value value = table.held(slot);
        if (value == null) {
            // Of what a parfor shares, only a matrix is reached without the slot, and never as a 1 x 1 value.
            boolean reachable = table.peek(slot) instanceof Matrix matrix && matrix.cells() != 1;
            value = reachable ? table.peek(slot) : null;
        }
        if (value instanceof Matrix matrix) {
            return (byte) (FIRST_MATRIX + (matrix.height() == 1 ? 1 : 0) + (matrix.width() == 1 ? 2 : 0));
        }
        return (byte)
                (value instanceof IntValue
                        ? 1
                        : value instanceof DoubleValue
                                ? 2
                                : value instanceof BooleanValue ? 3 : value instanceof StringValue ? 4 : 0);
    }
}
