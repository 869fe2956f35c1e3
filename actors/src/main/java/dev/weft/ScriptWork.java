package dev.weft;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Value;
import dev.weft.exec.run.RunSettings;
import dev.weft.internal.job.Checks;
import dev.weft.internal.job.Engine;
import dev.weft.internal.job.Execution;
import dev.weft.internal.job.JobOptions;
import dev.weft.runtime.ScriptError;
import dev.weft.serialization.checkpoint.CheckpointFolder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A run of a {@link PreparedScript}. A script never changes its inputs. */
public final class ScriptWork extends Work<Outputs> {
    private static final Logger LOG = LoggerFactory.getLogger("dev.weft.script");

    private final Call call;

    ScriptWork(PreparedScript script) {
        this(new Call(script, Map.of(), LOG::info, null));
    }

    private ScriptWork(Call call) {
        super(call, new JobOptions());
        this.call = call;
    }

    /**
     * Gives an input its value.
     *
     * @throws IllegalArgumentException if the script was not prepared with this input
     */
    public ScriptWork with(String input, DmlValue value) {
        Set<String> declared = call.script.inputs;
        if (!declared.contains(input)) {
            throw new IllegalArgumentException(
                    "the script has no input " + input + ", only " + new TreeSet<>(declared));
        }
        Map<String, Value> inputs = new HashMap<>(call.inputs);
        inputs.put(input, value.value);
        return new ScriptWork(new Call(call.script, inputs, call.printer, call.checkpoint));
    }

    /** Gives an input a copy of these rows, as a matrix. */
    public ScriptWork with(String input, double[][] rows) {
        return with(input, DmlMatrix.ofRows(rows));
    }

    /** Gives an input a copy of these numbers, as a matrix of one column. */
    public ScriptWork with(String input, double[] column) {
        return with(input, DmlMatrix.wrap(column.length, 1, column.clone()));
    }

    /** Gives an input a double. */
    public ScriptWork with(String input, double value) {
        return with(input, DmlValue.of(value));
    }

    /** Gives an input an int. */
    public ScriptWork with(String input, long value) {
        return with(input, DmlValue.of(value));
    }

    /** Gives an input a boolean. */
    public ScriptWork with(String input, boolean value) {
        return with(input, DmlValue.of(value));
    }

    /** Gives an input a string. */
    public ScriptWork with(String input, String value) {
        return with(input, DmlValue.of(value));
    }

    /**
     * Sends each printed line here, in the order of a sequential run and one at a time, but on any thread. By default lines
     * go to the logger {@code dev.weft.script}, at the level INFO.
     */
    public ScriptWork printTo(Consumer<String> printer) {
        return new ScriptWork(new Call(call.script, call.inputs, requireNonNull(printer), call.checkpoint));
    }

    /**
     * Keeps the finished tasks of each outermost {@code parfor} in a folder, which one job uses at a time, and skips those
     * that an earlier run kept there, as {@code --checkpoint} does. A changed script or input is noticed.
     */
    public ScriptWork checkpoint(Path folder) {
        return new ScriptWork(new Call(call.script, call.inputs, call.printer, Checks.local(folder)));
    }

    record Call(
            PreparedScript script,
            Map<String, Value> inputs,
            Consumer<String> printer,
            @Nullable Path checkpoint) implements Execution.Action<Outputs> {
        @Override
        public Outputs perform(Execution<?> execution) {
            Engine engine = execution.engine;
            if (engine != script.weft.engine) {
                throw new WeftException("the script was prepared by another engine, with that one's folders", null);
            }
            for (String name : script.inputs) {
                if (!inputs.containsKey(name)) {
                    throw new ScriptError(
                            "the input `" + name + "` has no value", "give it one with with(\"" + name + "\", ...)");
                }
            }
            RunSettings.Builder settings = engine.runSettings()
                    .mode(execution.options.mode)
                    .cancellation(execution.cancellation)
                    .watcher(execution)
                    .seed(execution.options.seed)
                    .par(execution.options.workers)
                    .output(printer)
                    .log(LOG::info);
            try (CheckpointFolder kept = engine.openCheckpoint(checkpoint)) {
                return new Outputs(
                        script.outputs,
                        script.script.run(settings.checkpoint(kept).build(), inputs));
            }
        }
    }
}
