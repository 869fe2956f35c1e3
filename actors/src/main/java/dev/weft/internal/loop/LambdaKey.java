package dev.weft.internal.loop;

import dev.weft.internal.job.ApiTypes;
import dev.weft.internal.job.Engine;
import dev.weft.loop.Checkpoint;
import dev.weft.serialization.Closures;
import dev.weft.serialization.checkpoint.CheckpointFolder;
import dev.weft.serialization.codec.Digest;
import java.util.List;
import java.util.Objects;

/** What a checkpoint files a Java loop's work under. None of Weft's own code counts, so that a later release finds it. */
final class LambdaKey {
    /** Release 0.1.0 filed work under this name, by a key without the body. */
    private static final String UNIDENTIFIED = "the Java loop";

    private LambdaKey() {}

    static Checkpoint.Key of(LambdaLoop<?> loop, String version, long seed, Closures closures, ApiTypes api) {
        Class<?> home = loop.bodyClass().getNestHost();
        Digest content =
                closures.hash(home, Objects.requireNonNullElse(loop.items(), List.of()), loop.functions(), api::toHash);
        return new Checkpoint.Key(
                "the Java loop in " + home.getName(),
                List.of(
                        version,
                        loop.terminal().getClass().getSimpleName(),
                        loop.indices().first(),
                        loop.faults().collects(),
                        seed,
                        content));
    }

    static void warnOfUnidentifiedWork(CheckpointFolder checkpoint) {
        if (checkpoint.holds(UNIDENTIFIED)) {
            Engine.LOG.warn(
                    "The checkpoint {} holds work of Weft 0.1.0, which did not record the body or what that "
                            + "captured. It may be another loop's, so it is left as it is and not used. "
                            + "To have its results, run the loop with 0.1.0; to end this warning, give a new folder.",
                    checkpoint.folder());
        }
    }
}
