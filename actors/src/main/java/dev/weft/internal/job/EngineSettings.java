package dev.weft.internal.job;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.weft.loop.LoopBackend;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.pekko.actor.typed.ActorSystem;
import org.jspecify.annotations.Nullable;

/** What the API's builder has been told of an {@link Engine}. Its methods describe these fields. */
public final class EngineSettings {
    public int threads = Runtime.getRuntime().availableProcessors();
    public long memoryBytes = Runtime.getRuntime().maxMemory() / 2;
    public long stackBytes;
    public Path workingDirectory = Path.of("");
    public @Nullable Path scratchDirectory;
    public final List<Path> readable = new ArrayList<>();
    public final List<Path> writable = new ArrayList<>();
    public final List<Path> libraries = new ArrayList<>();
    public final List<Object> hostObjects = new ArrayList<>();
    public @Nullable ActorSystem<?> actorSystem;

    /** The settings under {@code weft}, of which each optional module reads its own. */
    public Config config = ConfigFactory.empty();

    /** Runs the remote Java loops in place of the optional modules. */
    public @Nullable LoopBackend remote;
}
