package dev.weft.scratch;

import dev.weft.io.IndexedFile;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.Cancellation;
import java.nio.file.Path;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.WeakHashMap;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** What one run has for data outside the heap: a folder, a cache, and the files that it holds open. Any thread may call. */
public final class ScratchSpace implements AutoCloseable {
    /** The cache takes this share of the memory, and so do the writes that wait for a file. */
    private static final int MEMORY_SHARE = 8;

    final TileCache cache;
    final long bufferBytes;
    final int threads;
    private final Path folder;
    private final Cancellation cancellation;
    private final ObjLongConsumer<String> counters;

    /** A file that nothing refers to any more is closed by the collector. */
    private final Map<Object, Boolean> open = new WeakHashMap<>();

    private @Nullable PatchCodec codec;

    /** @param counters hears of the work that is done here */
    public ScratchSpace(
            Path folder, long memoryBytes, int threads, Cancellation cancellation, ObjLongConsumer<String> counters) {
        this.folder = folder;
        this.bufferBytes = memoryBytes / MEMORY_SHARE;
        this.cache = new TileCache(memoryBytes / MEMORY_SHARE);
        this.threads = threads;
        this.cancellation = cancellation;
        this.counters = counters;
    }

    synchronized ScratchFile newFile() {
        if (codec == null) {
            codec = ServiceLoader.load(PatchCodec.class, PatchCodec.class.getClassLoader())
                    .findFirst()
                    .orElseThrow(() -> new ScriptError(
                            "scratch files need Weft's serialization module, which is not installed",
                            "add the dependency dev.weft:weft-serialization"));
        }
        ScratchFile file = new ScratchFile(folder, codec, counters);
        open.put(file, true);
        return file;
    }

    synchronized void adopt(IndexedFile file) {
        open.put(file, true);
    }

    void count(String what, long amount) {
        counters.accept(what, amount);
    }

    void poll() {
        cancellation.check();
    }

    @Override
    public synchronized void close() {
        for (Object file : open.keySet()) {
            if (file instanceof ScratchFile scratch) {
                scratch.close();
            } else {
                ((IndexedFile) file).close();
            }
        }
        open.clear();
    }
}
