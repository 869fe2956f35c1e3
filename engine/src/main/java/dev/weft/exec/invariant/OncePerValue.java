package dev.weft.exec.invariant;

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
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs an {@link Instruction.PerValue}. It keeps copies and hands out copies, so a value is owned and its buffer reused
 * just as if it had been computed. Workers that miss the same value at once each compute it, which is no slower than waiting.
 *
 * <p>The plan cannot know that the keys will come again. So a worker keeps only a little on trial, and earns the right
 * to keep more by finding values.
 */
public final class OncePerValue implements Evaluator {
    private static final long TRIAL_BYTES = 1 << 21;
    private static final int BYTES_EARNED_PER_BYTE_FOUND = 4;
    private static final int BYTES_PER_ENTRY = 128;

    /** Each so many bytes of a value must have taken {@link Threshold#REPEATED_WORK}: several times what a copy does. */
    private static final int BYTES_PER_STEP = 1 << 11;

    /** After work that was too quick to keep, so many evaluations are neither looked up nor timed. */
    private static final int REST = 255;

    private static final class Kept {
        final Map<ValueKeys.Key, Value> values = new ConcurrentHashMap<>();
    }

    private final LoopMemo<Kept> memo;
    private final Evaluator work;
    private final ValueKeys keys;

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
        this.keys = new ValueKeys(inputs.subList(1, inputs.size()), instruction.wholes(), unit);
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
        ValueKeys.Key key = keys.in(table);
        Value known = key == null ? null : kept(table).get(key);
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
        ValueKeys.Key key = keys.in(table);
        Value made = work.evaluate(table);
        long nanos = System.nanoTime() - started;
        if (key == null || !Threshold.REPEATED_WORK.isReachedBy(nanos / (1 + made.bytes() / BYTES_PER_STEP))) {
            resting = REST;
        } else if (mayKeep(made.bytes() + BYTES_PER_ENTRY, table)) {
            kept(table).putIfAbsent(key, Slices.detach(made));
        }
        return made;
    }

    private Map<ValueKeys.Key, Value> kept(SymbolTable table) {
        return memo.entry(table).values;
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
