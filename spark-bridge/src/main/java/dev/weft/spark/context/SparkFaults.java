package dev.weft.spark.context;

import dev.weft.runtime.ScriptError;
import java.lang.reflect.InaccessibleObjectException;
import org.apache.spark.SparkException;

/** Puts what Spark throws into words that say what to do. */
public final class SparkFaults {
    private SparkFaults() {}

    /** The innermost cause, or the first that is Weft's own. */
    static Throwable rootOf(Throwable thrown) {
        Throwable root = thrown;
        while (root.getCause() != null && !(root instanceof ScriptError)) {
            root = root.getCause();
        }
        return root;
    }

    public static ScriptError explain(Throwable thrown) {
        Throwable root = rootOf(thrown);
        if (root instanceof ScriptError known) {
            // It has been through Java serialisation, which keeps only its words.
            return new ScriptError(String.valueOf(known.getMessage()), known.advice());
        }
        String advice;
        if (root instanceof ClassNotFoundException || root instanceof NoClassDefFoundError) {
            advice = "give the executors Weft's jar for spark-submit and the application's jars, in spark.jars";
        } else if (root instanceof InaccessibleObjectException) {
            advice = "start the JVM with the --add-opens options that docs/spark.md lists";
        } else if (root instanceof OutOfMemoryError) {
            advice = "raise spark.executor.memory, or this JVM's heap if Spark is embedded";
        } else {
            advice = "check Spark's master and settings, and see the logs of its executors";
        }
        String problem = root instanceof SparkException ? String.valueOf(root.getMessage()) : root.toString();
        return new ScriptError("Spark failed: " + problem.lines().findFirst().orElse(""), advice, thrown);
    }
}
