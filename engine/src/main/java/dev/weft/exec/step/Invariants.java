package dev.weft.exec.step;

import dev.weft.data.Value;
import dev.weft.loop.remote.ContentMemo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The values that the running loops of one call have computed once for all their iterations, on any worker. */
public final class Invariants {
    /** Those of one entry to one loop. */
    public static final class OfLoop {
        private final Map<String, Object> entries = new HashMap<>();
        private final Map<String, ContentMemo> memos = new HashMap<>(0);
        private volatile long keptBytes;

        private synchronized ContentMemo memo(String variable) {
            return memos.computeIfAbsent(variable, unused -> new ContentMemo());
        }

        /** What all workers share under this key. */
        public synchronized <T> T entry(String key, Class<T> kind, Supplier<T> maker) {
            return kind.cast(entries.computeIfAbsent(key, unused -> maker.get()));
        }

        /** For values of which there may be any number: counts one more, if all of them then fit. */
        public synchronized boolean reserve(long bytes, Context context) {
            boolean fits = hasRoom(bytes, context);
            keptBytes += fits ? bytes : 0;
            return fits;
        }

        public long reservedBytes() {
            return keptBytes;
        }

        /** Those that its {@linkplain Entry entries} have kept. */
        public synchronized List<Value> values() {
            List<Value> values = new ArrayList<>();
            for (Object entry : entries.values()) {
                Value kept = entry instanceof Entry once ? once.peek() : null;
                if (kept != null) {
                    values.add(kept);
                }
            }
            return values;
        }

        public boolean hasRoom(long bytes, Context context) {
            // Each worker of an enclosing loop may be in an entry of its own.
            return fits(keptBytes + bytes) && keptBytes + bytes <= context.memoryBytes / SHARE_OF_WORKER;
        }
    }

    /** A value that the first worker to need it computes, while any others wait. */
    public static final class Entry {
        private final AtomicLong missed = new AtomicLong();
        private final Lock making = new ReentrantLock();

        private volatile @Nullable Value value;
        private volatile boolean tooLarge;

        /** For a value that is optional: counts what doing without it costs, until that is as much as making it. */
        public boolean isWanted(long loss, long price) {
            return value != null || missed.addAndGet(loss) > price;
        }

        /** Null unless it has been made and kept. */
        public @Nullable Value peek() {
            return value;
        }

        public Value get(Evaluator maker, SymbolTable table) {
            Value known = value;
            return known != null ? known : tooLarge ? maker.evaluate(table) : make(maker, table);
        }

        private Value make(Evaluator maker, SymbolTable table) {
            table.workspace.acquire(making);
            try {
                Value made = value;
                if (made == null) {
                    made = maker.evaluate(table);
                    tooLarge = !fits(made.bytes());
                    value = tooLarge ? null : made;
                }
                return made;
            } finally {
                making.unlock();
            }
        }
    }

    /** Keeping more could exhaust a heap that the script as written would fit in. */
    private static final long LARGEST_BYTES = Runtime.getRuntime().maxMemory() / 16;

    private static final int SHARE_OF_WORKER = 4;
    private static final OfLoop[] NONE = {};

    private @Nullable OfLoop[] byDepth = NONE;

    public static boolean fits(long bytes) {
        return bytes <= LARGEST_BYTES;
    }

    /** No loop at this depth or a greater one keeps anything. */
    public int depths() {
        return byDepth.length;
    }

    public OfLoop ofLoop(int depth) {
        if (depth >= byDepth.length) {
            byDepth = Arrays.copyOf(byDepth, depth + 1);
        }
        OfLoop loop = byDepth[depth];
        if (loop == null) {
            loop = new OfLoop();
            byDepth[depth] = loop;
        }
        return loop;
    }

    /** For a variable that the loop at this depth does not assign. */
    public ContentMemo memo(int depth, String variable) {
        return ofLoop(depth).memo(variable);
    }

    /** Called when the loop at this depth ends. */
    public void forget(int depth) {
        if (depth < byDepth.length) {
            byDepth[depth] = null;
        }
    }

    /** Shares with a worker the values of the loops down to its own. The other table must have made them. */
    public void inherit(Invariants outer, int depth) {
        byDepth = Arrays.copyOf(outer.byDepth, depth + 1);
    }
}
