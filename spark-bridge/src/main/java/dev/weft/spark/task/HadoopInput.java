package dev.weft.spark.task;

import static java.util.Objects.requireNonNull;

import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Storage;
import dev.weft.io.file.SplitFile;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.scratch.ScratchSpace;
import dev.weft.scratch.StoredMatrix;
import java.io.IOException;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkEnv;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.slf4j.LoggerFactory;

/**
 * A matrix that one executor reads through Hadoop's file system API, split by split, with Weft's own parsers.
 *
 * <p>A script's paths mean the driver's files. So where the executor finds no such file, or other bytes than the index
 * was made from, the driver sends that split.
 */
final class HadoopInput {
    /** Of the heap, for the engine's cache of splits and its buffers to take their own shares from. */
    private static final int MEMORY_SHARE = 2;

    private final SplitFile index;
    private final Map<String, String> mounts;
    private final Configuration hadoop =
            SparkHadoopUtil.get().newConfiguration(SparkEnv.get().conf());
    private final StoredMatrix cells;
    private final Set<String> unreadable = ConcurrentHashMap.newKeySet();

    /** The splits are shared by the tasks of several jobs, and each can ask only its own job's handler. */
    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<Storage> driver = new ThreadLocal<>();

    /** @param mounts for folders of the driver, the URLs at which executors find them */
    HadoopInput(SplitFile index, Map<String, String> mounts, ExecutorState executorState) {
        this.index = index;
        this.mounts = mounts;
        ScratchSpace space = new ScratchSpace(
                executorState.site.scratch(),
                Runtime.getRuntime().maxMemory() / MEMORY_SHARE,
                executorState.cores,
                new Cancellation(),
                (what, amount) -> {});
        this.cells = StoredMatrix.of(index, this::load, space);
    }

    Storage backedBy(Storage drivers) {
        return region -> {
            driver.set(drivers);
            try {
                return cells.slice(region);
            } finally {
                driver.remove();
            }
        };
    }

    private Matrix load(int position) {
        SplitFile.Split split = index.splits().get(position);
        if (!unreadable.contains(split.path())) {
            try (FSDataInputStream in = open(locate(split.path(), mounts))) {
                in.seek(split.offset());
                return index.parse(split, in);
            } catch (IOException | ScriptError e) {
                unreadable.add(split.path());
                LoggerFactory.getLogger(HadoopInput.class)
                        .warn(
                                "The driver has to send {}, as this executor cannot read it: {}",
                                split.path(),
                                e.toString());
            }
        }
        return requireNonNull(driver.get()).slice(split.region());
    }

    private FSDataInputStream open(Path path) throws IOException {
        FileSystem files = path.getFileSystem(hadoop);
        // The index has checksums of its own, and Hadoop cannot name its checksum file if the name has a colon.
        return (files instanceof LocalFileSystem local ? local.getRawFileSystem() : files).open(path);
    }

    /** By the deepest mount that holds it, else where the driver has it. */
    static Path locate(String path, Map<String, String> mounts) {
        String folder = mounts.keySet().stream()
                .filter(mount -> java.nio.file.Path.of(path).startsWith(mount))
                .max(Comparator.comparingInt(String::length))
                .orElse(null);
        return folder == null
                ? new Path("file", null, path)
                : new Path(mounts.get(folder) + "/" + path.substring(folder.length()));
    }
}
