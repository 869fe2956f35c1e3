package dev.weft.exec.invariant;

import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.exec.step.Evaluator;
import dev.weft.exec.step.Invariants;
import dev.weft.exec.step.Slices;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import dev.weft.runtime.Threshold;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs an {@link Instruction.PerValue}. It keeps copies and hands out copies, so a value is owned and its buffer reused
 * just as if it had been computed. Workers that miss the same value at once each compute it, which is no slower than waiting.
 *
 * <p>The plan cannot know that the numbers will come again. So a worker keeps only a little on trial, and earns the right
 * to keep more by finding values.
 */
public final class OncePerValue implements Evaluator {
    private static final long TRIAL_BYTES = 1 << 21;
    private static final int BYTES_EARNED_PER_BYTE_FOUND = 4;
    private static final int BYTES_PER_ENTRY = 128;

    /** Copying so many takes a good part of {@link Threshold#REPEATED_WORK}. */
    private static final int BYTES_PER_STEP = 1 << 13;

    /** After work that was too quick to keep, so many evaluations are neither looked up nor timed. */
    private static final int REST = 255;

    /** The type and the bits of each number. */
    private static final class Numbers {
        private final long[] words;

        Numbers(long[] words) {
            this.words = words;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Numbers numbers && Arrays.equals(words, numbers.words);
        }

        @Override
        public int hashCode() {
            long hash = 0;
            for (long word : words) {
                hash = (hash + word + (word >>> 32)) * 0x9E3779B97F4A7C15L;
            }
            return (int) (hash >>> 32);
        }
    }

    private static final class Kept {
        final Map<Numbers, Value> values = new ConcurrentHashMap<>();
    }

    private final LoopMemo<Kept> memo;
    private final Evaluator work;
    private final int[] slots;

    private int resting;
    private long creditBytes = TRIAL_BYTES;

    /** Values that it had no credit for. Trials come again ever more rarely, as a later entry to the loop may gain. */
    private long refused;

    private long nextTrial = 1 << 10;

    /** @param work that of the node's first input */
    public OncePerValue(Expr.Planned node, Evaluator work, Unit unit) {
        Instruction.PerValue instruction = (Instruction.PerValue) node.instruction();
        List<Expr> inputs = node.inputs();
        this.memo = new LoopMemo<>(instruction.depth(), instruction.key(), Kept.class, Kept::new);
        this.work = work;
        this.slots = new int[inputs.size() - 1];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = unit.slot(((Expr.Variable) inputs.get(i + 1)).name());
        }
    }

    @Override
    public Value evaluate(SymbolTable table) {
        if (resting > 0) {
            resting--;
            return work.evaluate(table);
        }
        Value known = find(table);
        return known != null ? known : make(table, System.nanoTime());
    }

    /** Null if the value is not kept. */
    public @Nullable Value find(SymbolTable table) {
        Numbers numbers = numbers(table);
        Value known = numbers == null ? null : kept(table).get(numbers);
        if (known == null) {
            return null;
        }
        creditBytes += BYTES_EARNED_PER_BYTE_FOUND * (known.bytes() + BYTES_PER_ENTRY);
        return known instanceof DenseMatrix dense
                ? table.workspace.takeMatrix(dense.rows(), dense.cols()).assign(0, 0, dense)
                : Slices.detach(known);
    }

    /** @param started when the work began, as the caller may have done a part of it */
    public Value make(SymbolTable table, long started) {
        Numbers numbers = numbers(table);
        Value made = work.evaluate(table);
        long nanos = System.nanoTime() - started;
        if (numbers == null || !Threshold.REPEATED_WORK.isReachedBy(nanos / (1 + made.bytes() / BYTES_PER_STEP))) {
            resting = REST;
        } else if (mayKeep(made.bytes() + BYTES_PER_ENTRY, table)) {
            kept(table).putIfAbsent(numbers, Slices.detach(made));
        }
        return made;
    }

    private Map<Numbers, Value> kept(SymbolTable table) {
        return memo.entry(table).values;
    }

    /** Null if one is not in its slot, as a variable that iterations of a {@code parfor} share is not. */
    private @Nullable Numbers numbers(SymbolTable table) {
        long[] words = new long[2 * slots.length];
        for (int i = 0; i < slots.length; i++) {
            if (!(table.held(slots[i]) instanceof Scalar number && number.type().isNumeric())) {
                return null;
            }
            words[2 * i] = number.type().ordinal();
            words[2 * i + 1] =
                    number instanceof IntValue whole ? whole.value() : Double.doubleToRawLongBits(number.asDouble());
        }
        return new Numbers(words);
    }

    private boolean mayKeep(long bytes, SymbolTable table) {
        if (creditBytes <= 0) {
            if (++refused < nextTrial) {
                return false;
            }
            nextTrial *= 8;
            creditBytes = TRIAL_BYTES;
        }
        Invariants.OfLoop loop = memo.loop(table);
        // Asking first spares the workers a lock once it is full.
        boolean fits = loop.hasRoom(bytes, table.context) && loop.reserve(bytes, table.context);
        creditBytes -= fits ? bytes : 0;
        return fits;
    }
}
