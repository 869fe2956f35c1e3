package dev.weft.spark;

import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A place for what the tasks of one executor share. Spark keeps one copy of a broadcast value in each executor and drops
 * it when the broadcast is destroyed, so the bridge needs no static cache. The content never travels.
 */
public final class Memo<T> implements Serializable {
    private static final long serialVersionUID = 1;

    public interface Maker<T> {
        T make() throws IOException;
    }

    private transient @Nullable T content;

    public synchronized T get(Maker<T> maker) throws IOException {
        content = content != null ? content : maker.make();
        return content;
    }
}
