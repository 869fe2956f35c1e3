package dev.weft.exec.step;

import dev.weft.data.Grid;
import dev.weft.data.ListValue;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.exec.run.Run;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.reorganisation.Marks;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import dev.weft.runtime.threads.MemoryGuard;
import dev.weft.scratch.StoredMatrix;
import dev.weft.scratch.TileWriter;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The variables of one call or one worker, by slot, and the rule of ownership.
 *
 * <p>A slot owns its value if nothing else can see the value's storage. Only then is it changed in place, or its buffer
 * reused; otherwise the first write copies it, once. Ownership is settled at each assignment, by looking at the few
 * variables from which the new value could have come. A callee or a worker only borrows what it is given.
 *
 * <p>A slot may hold a mask as its {@link Marks} alone. The mask's cells are stored when anything first asks for them.
 */
public final class SymbolTable implements MemoryGuard.Holder {
    private static final byte BORROWED = 0;
    private static final byte OWNED = 1;

    /** A result that all workers write in place: it must never be replaced by a copy, so nothing may come to share it. */
    private static final byte PINNED = 2;

    /** However full the memory is, a matrix of this share of it is not worth a file. */
    private static final int LEAST_HELD_SHARE = 16;

    private static final int[] NO_FILLS = {};

    public final Run run;
    public final Unit unit;
    public final Context context;
    public final Workspace workspace;
    public final Invariants invariants = new Invariants();

    /** The innermost one that is running in this call, if any. */
    public @Nullable Nest nest;

    private @Nullable Value[] values;
    private byte[] states;
    private MemoryGuard.@Nullable Holder caller;
    private @Nullable SharedVariable @Nullable [] sharedVariables;

    /** For each slot, how many running loops began to fill it while it was sparse: see {@link Densification}. */
    private int[] sparseFills = NO_FILLS;

    public SymbolTable(Unit unit, Context context) {
        this.run = unit.run;
        this.unit = unit;
        this.context = context;
        this.workspace = context.workspace;
        this.values = new Value[unit.size()];
        this.states = new byte[values.length];
    }

    /**
     * For an iteration that runs ahead of its turn, and borrows these variables.
     *
     * @param depth that of its loop
     */
    public SymbolTable fork(Context own, int[] slots, int depth) {
        SymbolTable fork = new SymbolTable(unit, own);
        lend(fork, slots);
        fork.sharedVariables = sharedVariables;
        fork.sparseFills = sparseFills.clone();
        for (int outer = 0; outer <= depth; outer++) {
            invariants.ofLoop(outer);
        }
        fork.invariants.inherit(invariants, depth);
        return fork;
    }

    /** Has a fork borrow the values that these variables have now. */
    public void lend(SymbolTable fork, int[] slots) {
        for (int slot : slots) {
            fork.values[slot] = values[slot];
            fork.states[slot] = states[slot] == PINNED ? PINNED : BORROWED;
        }
    }

    /**
     * Takes over what a fork has assigned.
     *
     * @param lent the slots that it has borrowed
     * @param read those of them that it may have read
     */
    public void join(SymbolTable fork, int[] lent, Sources read) {
        fit();
        fork.release(lent);
        for (int slot = 0; slot < fork.values.length; slot++) {
            Value value = fork.values[slot];
            if (value != null) {
                claim(value, read, -1);
                put(slot, value, fork.owns(slot));
            }
        }
    }

    /** From here to {@link #leave}, the calling thread works in this scope. */
    public void enter() {
        caller = MemoryGuard.swapHolder(this);
        MemoryGuard.charge((long) MemoryCounter.SLOT_BYTES * values.length);
    }

    public void leave() {
        MemoryGuard.swapHolder(caller);
        caller = null;
    }

    @Override
    public boolean holds(long bytes, Set<Object> counted) {
        MemoryCounter counter = new MemoryCounter(bytes, counted);
        for (SymbolTable scope = this; scope != null; scope = (SymbolTable) scope.caller) {
            counter.add(Arrays.asList(scope.values));
        }
        return counter.isEnough();
    }

    /** Makes room for the slots that the unit has gained. */
    public void fit() {
        if (values.length < unit.size()) {
            values = Arrays.copyOf(values, unit.size());
            states = Arrays.copyOf(states, unit.size());
        }
    }

    /** How many slots it has. */
    public int size() {
        return values.length;
    }

    /** As {@link #held}, but a mask stays without its cells. */
    public @Nullable Value inSlot(int slot) {
        return values[slot];
    }

    /** The value in the slot itself, if any. */
    public @Nullable Value held(int slot) {
        Marks marks = marks(slot);
        if (marks != null) {
            put(slot, marks.storedMask(workspace), true);
        }
        return values[slot];
    }

    /** Null unless the variable is a mask whose cells are not stored. */
    public @Nullable Marks marks(int slot) {
        return Marks.behind(values[slot]);
    }

    /** What stands in for a variable of the enclosing {@code parfor} while the slot is empty. */
    public @Nullable SharedVariable shared(int slot) {
        return sharedVariables == null || slot >= sharedVariables.length ? null : sharedVariables[slot];
    }

    /** A value of the variable's type and shape, or null. This is no read, and the cells may be stale. */
    public @Nullable Value peek(int slot) {
        Value value = values[slot];
        if (value != null) {
            return value;
        }
        SharedVariable shared = shared(slot);
        return shared == null ? null : shared.peek();
    }

    /** A matrix that lies elsewhere comes onto the heap, since kernels take no other. */
    public Value get(int slot, Span site) {
        Value value = held(slot);
        if (value instanceof ExternalMatrix external) {
            try {
                value = external.onHeap();
            } catch (ScriptError e) {
                throw e.at(site);
            }
            put(slot, value, false);
        }
        return value != null ? value : standIn(slot, site).read(site);
    }

    /** For callers that take slices of the value or pass it on. */
    public Value asStored(int slot, Span site) {
        Value value = held(slot);
        return value != null ? value : standIn(slot, site).read(site);
    }

    /** Gives a variable that lies in a file a matrix of its own in memory. */
    public void load(int slot) {
        if (values[slot] instanceof ExternalMatrix sliced && sliced.storage() instanceof StoredMatrix stored) {
            put(slot, stored.load(workspace), true);
        }
    }

    /** The size above which one more matrix is better left in a file. */
    public long mostHeldBytes() {
        return Math.max(context.memoryBytes / LEAST_HELD_SHARE, (context.memoryBytes - bytes(false)) / 5 * 3);
    }

    public boolean mayHold(double bytes) {
        return bytes * LEAST_HELD_SHARE <= context.memoryBytes || bytes <= mostHeldBytes();
    }

    /** For callers that use the type and shape alone, and so read no cell. */
    public Value shape(int slot, Span site) {
        Value value = values[slot];
        return value != null ? value : standIn(slot, site).shape(site);
    }

    private SharedVariable standIn(int slot, Span site) {
        SharedVariable shared = shared(slot);
        if (shared == null) {
            throw unassigned(unit.name(slot), site);
        }
        return shared;
    }

    public static ScriptError unassigned(String name, Span site) {
        return new ScriptError(
                        "`" + name + "` has no value here: the statement that assigns it did not run",
                        "assign it before the branch or loop")
                .at(site);
    }

    public Value slice(int slot, Region region, Span site) {
        Value value = held(slot);
        try {
            Value slice = value != null
                    ? Slices.read(value, region)
                    : standIn(slot, site).read(region, site);
            return isFilledFromSparse(slot) ? Densification.asSliceOfSparse(slice) : slice;
        } catch (ScriptError e) {
            throw e.at(site);
        }
    }

    public boolean isFilledFromSparse(int slot) {
        return slot < sparseFills.length && sparseFills[slot] > 0;
    }

    public void countSparseFill(int slot, int change) {
        if (slot >= sparseFills.length) {
            sparseFills = Arrays.copyOf(sparseFills, values.length);
        }
        sparseFills[slot] += change;
    }

    /** Writes a value that {@link Slices#conform} has fitted to the region. */
    public void update(int slot, Region region, Value value, Span site) {
        if (held(slot) == null && standIn(slot, site).write(region, value, site)) {
            return;
        }
        if (values[slot] instanceof ExternalMatrix large
                && !context.inParfor
                && !mayHold(Shape.of(large).bytes())) {
            TileWriter writer = TileWriter.over(large, region, run.scratch());
            writer.put(region, value);
            borrow(slot, writer.finish(large, workspace));
        } else {
            Value target = own(slot, site);
            boolean overlaps = !(value instanceof ListValue) && mayShare(target, value);
            values[slot] = Slices.write(target, region, overlaps ? Slices.detach(value) : value);
        }
    }

    /** The variable's matrix, if its cells may be written right now. */
    public @Nullable DenseMatrix writable(int slot) {
        return states[slot] != BORROWED && values[slot] instanceof DenseMatrix dense ? dense : null;
    }

    public boolean owns(int slot) {
        return states[slot] == OWNED;
    }

    /** Whether a value that an expression has just yielded is its own. */
    public boolean isUnshared(Value value, Sources sources) {
        for (int source : sources.slots()) {
            Value other = values[source];
            if (other == null || mayShare(other, value)) {
                return false;
            }
        }
        return !sources.cached();
    }

    public boolean isPinned(int slot) {
        return states[slot] == PINNED;
    }

    /** The memory of the grids that this table holds or, if {@code ownedOnly}, of those that nothing else does. */
    public long bytes(boolean ownedOnly) {
        long bytes = 0;
        for (int slot = 0; slot < values.length; slot++) {
            if (values[slot] instanceof Matrix matrix && (!ownedOnly || states[slot] == OWNED)) {
                bytes += matrix.bytes();
            }
        }
        return bytes;
    }

    /** Makes the variable safe to change in place. */
    public Value own(int slot, Span site) {
        load(slot);
        Value value = get(slot, site);
        if (states[slot] == BORROWED && value instanceof Grid grid) {
            value = grid.copy();
            states[slot] = OWNED;
        }
        values[slot] = value;
        return value;
    }

    public void assign(int slot, Value value, Sources sources) {
        Value old = values[slot];
        if (value instanceof Scalar) {
            borrow(slot, value);
            return;
        }
        Value safe = detachIfNeeded(value, sources);
        boolean owned = claim(safe, sources, slot) || safe != value;
        if (old != null && mayShare(old, safe)) {
            states[slot] = BORROWED;
        }
        put(slot, safe, owned);
    }

    /** Copies a view of a matrix that is going to be written, since that is cheaper than copying the matrix later. */
    public Value detachIfNeeded(Value value, Sources sources) {
        for (int source : sources.slots()) {
            Value other = values[source];
            if (states[source] != BORROWED && other != null && mayShare(other, value)) {
                boolean part =
                        value instanceof Matrix view && other instanceof Matrix whole && view.cells() < whole.cells();
                if (states[source] == PINNED || (part && !sources.dying().get(source) && unit.isUpdated(source))) {
                    return Slices.detach(value);
                }
            }
        }
        return value;
    }

    /**
     * Takes ownership away from each variable that the value shares storage with.
     *
     * @param replaced a slot that is about to be overwritten, or -1
     * @return whether the value's new holder owns it
     */
    public boolean claim(Value value, Sources sources, int replaced) {
        boolean owned = !sources.cached();
        for (int source : sources.slots()) {
            Value other = values[source];
            if (other == null) {
                owned &= shared(source) == null;
            } else if (states[source] != PINNED && mayShare(other, value)) {
                boolean moves = source == replaced || sources.dying().get(source);
                owned &= moves && states[source] == OWNED;
                states[source] = BORROWED;
            }
        }
        return owned;
    }

    /** Exact for grids. Looking through a list would cost its length, so one is taken to hold anything. */
    public static boolean mayShare(Value a, Value b) {
        if (a instanceof Matrix left && b instanceof Matrix right) {
            return left.sharesStorageWith(right);
        }
        return a instanceof ListValue
                ? !(b instanceof Scalar)
                : b instanceof ListValue ? !(a instanceof Scalar) : a == b;
    }

    public void put(int slot, Value value, boolean owned) {
        release(slot);
        values[slot] = value;
        states[slot] = owned && value instanceof Grid && !(value instanceof ExternalMatrix) ? OWNED : BORROWED;
    }

    public void borrow(int slot, Value value) {
        if (states[slot] != BORROWED) {
            release(slot);
        }
        values[slot] = value;
    }

    public void pin(int slot, DenseMatrix result) {
        values[slot] = result;
        states[slot] = PINNED;
    }

    public void share(int slot, @Nullable SharedVariable variable) {
        if (sharedVariables == null) {
            sharedVariables = new SharedVariable[values.length];
        } else if (slot >= sharedVariables.length) {
            sharedVariables = Arrays.copyOf(sharedVariables, values.length);
        }
        sharedVariables[slot] = variable;
    }

    /** What a slot had before something came to stand in for it. */
    public record Covered(
            int slot,
            @Nullable Value value,
            byte state,
            @Nullable SharedVariable shared) {}

    /** Empties a slot, and may have something stand in for its variable, until {@link #uncover}. */
    public Covered cover(int slot, @Nullable SharedVariable standIn) {
        Covered before = new Covered(slot, values[slot], states[slot], shared(slot));
        take(slot);
        share(slot, standIn);
        return before;
    }

    public void uncover(Covered before) {
        values[before.slot] = before.value;
        states[before.slot] = before.state;
        share(before.slot, before.shared);
    }

    /** Empties the slot, and hands its value to the caller. */
    public @Nullable Value take(int slot) {
        Value value = held(slot);
        values[slot] = null;
        states[slot] = BORROWED;
        return value;
    }

    /** Empties the slot of a variable that is not read again, and reuses its buffer. */
    void release(int slot) {
        if (states[slot] == OWNED && values[slot] instanceof DenseMatrix dense) {
            workspace.recycle(dense);
        }
        values[slot] = null;
        states[slot] = BORROWED;
    }

    public void release(int[] slots) {
        for (int slot : slots) {
            release(slot);
        }
    }

    public void releaseAll() {
        for (int slot = 0; slot < values.length; slot++) {
            release(slot);
        }
    }
}
