package dev.weft;

import dev.weft.loop.Checkpoint;
import dev.weft.serialization.Closures;
import dev.weft.serialization.checkpoint.CheckpointFolder;
import dev.weft.serialization.codec.Digest;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.slf4j.LoggerFactory;

/** What a checkpoint files a Java loop's work under. None of Weft's own code counts, so that a later release finds it. */
final class LambdaKey {
    /** Release 0.1.0 filed work under this name, by a key without the body. */
    private static final String UNIDENTIFIED = "the Java loop";

    private LambdaKey() {}

    static Checkpoint.Key of(LambdaLoop<?> loop, String version, long seed, Closures closures) {
        Class<?> home = loop.bodyClass().getNestHost();
        Digest content = closures.hash(
                home, Objects.requireNonNullElse(loop.items(), List.of()), loop.functions(), LambdaKey::standIn);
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

    /** What counts of those objects of the API that a body may capture. */
    private static Object standIn(Object value) {
        if (value instanceof DmlValue dml) {
            return dml.value;
        }
        if (value instanceof Work<?> work) {
            return Arrays.asList(work.action, work.options.seed);
        }
        if (value instanceof ScriptWork.Call call) {
            return List.of(call.script(), call.inputs());
        }
        if (value instanceof PreparedScript script) {
            return script.definition;
        }
        return value instanceof Weft ? List.of() : value;
    }

    static void warnOfUnidentifiedWork(CheckpointFolder checkpoint) {
        if (checkpoint.holds(UNIDENTIFIED)) {
            LoggerFactory.getLogger(Weft.class)
                    .warn(
                            "The checkpoint {} holds work of Weft 0.1.0, which did not record the body or what that "
                                    + "captured. It may be another loop's, so it is left as it is and not used. "
                                    + "To have its results, run the loop with 0.1.0; to end this warning, give a new folder.",
                            checkpoint.folder());
        }
    }
}
