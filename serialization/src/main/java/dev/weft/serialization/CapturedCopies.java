package dev.weft.serialization;

import dev.weft.runtime.ScriptError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Notices a remote body that writes to an array or a collection that it captured, as in {@code out[i] = f(i)}. It has
 * only a copy, so the write would be lost without a word.
 */
final class CapturedCopies {
    private record Watched(Object copy, int fingerprint) {}

    /** A check this quick follows every task; slower ones take no more than one part in {@link #WORK_PER_CHECK}. */
    private static final long FREE_NANOS = 200_000;

    private static final int WORK_PER_CHECK = 50;

    private final List<Watched> watched = new ArrayList<>();
    private long dueAt = System.nanoTime();

    synchronized void watch(Object made) {
        if (made.getClass().isArray() || made instanceof Collection || made instanceof Map) {
            watched.add(new Watched(made, fingerprint(made)));
        }
    }

    synchronized void check() {
        long started = System.nanoTime();
        if (started - dueAt < 0) {
            return;
        }
        for (Watched one : watched) {
            if (isChanged(one)) {
                throw new ScriptError(
                        "the body changed a " + one.copy.getClass().getTypeName()
                                + " that it captured, of which a remote worker has only a copy",
                        "return the values with map or reduce, and keep scratch space in withState");
            }
        }
        long nanos = System.nanoTime() - started;
        dueAt = started + (nanos < FREE_NANOS ? 0 : WORK_PER_CHECK * nanos);
    }

    private static boolean isChanged(Watched one) {
        try {
            return fingerprint(one.copy) != one.fingerprint;
        } catch (java.util.ConcurrentModificationException byAnotherWorker) {
            return true;
        }
    }

    private static int fingerprint(Object copy) {
        if (copy.getClass().isArray() && !(copy instanceof Object[])) {
            return Arrays.deepHashCode(new Object[] {copy});
        }
        int fingerprint = 1;
        for (Object member : copy instanceof Object[] array ? Arrays.asList(array) : LibraryType.takeApart(copy)) {
            fingerprint = 31 * fingerprint + System.identityHashCode(member);
        }
        return fingerprint;
    }
}
