package dev.weft.exec.lockstep;

import dev.weft.data.Grid;
import dev.weft.data.ListValue;
import dev.weft.data.Value;
import dev.weft.exec.step.Invariants;
import dev.weft.exec.step.SymbolTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds up, roughly, what one member keeps from the collector beyond what its loop would. */
final class Footprint {
    /** Asking whose a smaller value is would cost more than it matters. */
    private static final int LEAST_TRACED_BYTES = 4096;

    /** A list may grow with each meeting, and lists within lists may double at each level. */
    private static final int SAMPLED_ENTRIES = 16;

    private static final int DEEPEST_LIST = 3;

    private final Group.Code code;
    private final SymbolTable body;
    private final List<Value> counted = new ArrayList<>();

    /** What it borrows from the loop, and what that and the loops around it keep. Null until it is needed. */
    private @Nullable List<Value> loops;

    private long bytes;

    /** @param body the variables of the iteration itself */
    Footprint(Group.Code code, SymbolTable body) {
        this.code = code;
        this.body = body;
    }

    long bytes() {
        return bytes;
    }

    /** Adds the variables of the iteration or of a call, and what the loops within that keep. */
    void add(SymbolTable table) {
        boolean isBody = table.equals(body);
        for (int slot = 0; slot < table.size(); slot++) {
            Value value = table.inSlot(slot);
            if ((value instanceof Grid || value instanceof ListValue) && !(isBody && isLent(slot))) {
                add(value);
            }
        }
        for (int depth = isBody ? code.depth() + 1 : 0; depth < table.invariants.depths(); depth++) {
            Invariants.OfLoop loop = table.invariants.ofLoop(depth);
            bytes += loop.reservedBytes();
            loop.values().forEach(this::add);
        }
    }

    void add(Value value) {
        bytes += uncounted(value, 0);
    }

    /** Adds its part of what the loop keeps for an entry that has not yet come. */
    void addShareOfEntry(long iterations) {
        for (Value value : body.invariants.ofLoop(code.depth()).values()) {
            bytes += value.bytes() / iterations;
        }
    }

    private boolean isLent(int slot) {
        for (int lent : code.lent()) {
            if (lent == slot) {
                return true;
            }
        }
        return false;
    }

    private long uncounted(Value value, int level) {
        if (value instanceof ListValue list) {
            int step = list.size() / SAMPLED_ENTRIES + 1;
            long sampled = 0;
            for (int i = 0; level < DEEPEST_LIST && i < list.size(); i += step) {
                sampled += uncounted(list.entries().get(i), level + 1);
            }
            return step * sampled;
        }
        long size = value.bytes();
        if (size < LEAST_TRACED_BYTES) {
            return size;
        }
        if (isAmong(counted, value, 0) || isAmong(loops(), value, 0)) {
            return 0;
        }
        counted.add(value);
        return size;
    }

    private List<Value> loops() {
        if (loops == null) {
            loops = new ArrayList<>();
            for (int slot : code.lent()) {
                Value lent = body.inSlot(slot);
                if (lent != null) {
                    loops.add(lent);
                }
            }
            for (int depth = 0; depth <= code.depth(); depth++) {
                loops.addAll(body.invariants.ofLoop(depth).values());
            }
        }
        return loops;
    }

    private static boolean isAmong(List<Value> others, Value value, int level) {
        for (Value other : others) {
            boolean holds = other instanceof ListValue list
                    ? level < DEEPEST_LIST && isAmong(list.entries(), value, level + 1)
                    : SymbolTable.mayShare(value, other);
            if (holds) {
                return true;
            }
        }
        return false;
    }
}
