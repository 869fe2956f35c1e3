package dev.weft.serialization;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.weft.runtime.ScriptError;
import dev.weft.serialization.codec.Digester;
import dev.weft.serialization.host.CollectionShape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Notices a remote body that writes to an array or a collection of the caller's, as in {@code out[i] = f(i)}. It has only
 * a copy, so the write would be lost without a word. Any task may be a node's last, so a check follows each.
 */
final class CapturedCopies {
    /** @param role what the copy is to the body, for the message */
    private record Watched(Class<?> type, String role, BooleanSupplier isUnchanged) {}

    /** A task works this many times as long as a check takes before it pauses. */
    private static final int WORK_PER_CHECK = 20;

    private final List<Watched> watched = new ArrayList<>();
    private long passedFrom = System.nanoTime();
    private volatile long checkNanos;

    synchronized void watch(Object made, String role) {
        if (made instanceof Object[] || CollectionShape.isListSetOrMap(made)) {
            Object[] then = members(made).toArray();
            watched.add(new Watched(made.getClass(), role, () -> areSame(members(made), then)));
        } else if (made.getClass().isArray()) {
            long then = hash(made);
            watched.add(new Watched(made.getClass(), role, () -> hash(made) == then));
        }
    }

    /** How long a task should run before it gives cause for another check. */
    long leastTaskNanos() {
        return WORK_PER_CHECK * checkNanos;
    }

    /** Covers all that the calling thread has done. Threads that wait for one check share the next. */
    void check() {
        long asked = System.nanoTime();
        synchronized (this) {
            if (passedFrom - asked > 0) {
                return;
            }
            long started = System.nanoTime();
            for (Watched one : watched) {
                if (isChanged(one)) {
                    throw new ScriptError(
                            "the body changed a " + one.type.getTypeName() + " " + one.role
                                    + ", of which a remote worker has only a copy",
                            "return the values with map or reduce, and keep scratch space in withState");
                }
            }
            passedFrom = started;
            checkNanos = System.nanoTime() - started;
        }
    }

    private static boolean isChanged(Watched one) {
        try {
            return !one.isUnchanged.getAsBoolean();
        } catch (ConcurrentModificationException | ArrayIndexOutOfBoundsException byAnotherWorker) {
            return true;
        }
    }

    private static List<@Nullable Object> members(Object copy) {
        return copy instanceof Object[] array ? Arrays.asList(array) : CollectionShape.contents(copy);
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean areSame(List<@Nullable Object> now, Object[] then) {
        boolean same = now.size() == then.length;
        for (int i = 0; same && i < then.length; i++) {
            same = now.get(i) == then[i];
        }
        return same;
    }

    private static long hash(Object primitives) {
        HashStream64 hash = Hashing.xxh3_64().hashStream();
        Digester.putPrimitives(hash, primitives);
        return hash.getAsLong();
    }
}
