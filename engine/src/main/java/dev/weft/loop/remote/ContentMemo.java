package dev.weft.loop.remote;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** What has been worked out from one content, such as its hash. It is kept for as long as that cannot change. */
public final class ContentMemo {
    private final Map<Object, Object> byKey = new HashMap<>();

    /** @param key tells apart what is derived, and so its type */
    @SuppressWarnings("unchecked")
    public synchronized <T> T get(Object key, Supplier<T> maker) {
        return (T) byKey.computeIfAbsent(key, unused -> maker.get());
    }
}
