package dev.weft;

import static java.util.Objects.requireNonNull;

import dev.weft.exec.Script;
import dev.weft.exec.run.HostFunction;
import dev.weft.exec.run.ScriptSetup;
import dev.weft.internal.job.Engine;
import dev.weft.internal.job.JobOptions;
import dev.weft.runtime.Source;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A DML script that is parsed and checked. Any number of threads may run it at once, and each run starts with the plans
 * and the bytecode of earlier ones.
 *
 * <pre>{@code
 * PreparedScript scale = weft.script("Y = X / max(X)").inputs("X").outputs("Y").prepare();
 * double[][] y = weft.run(scale.work().with("X", x)).get("Y").asMatrix().toRows();
 * }</pre>
 */
public final class PreparedScript {
    final Script script;
    final Set<String> inputs;
    final Set<String> outputs;
    final Weft weft;

    /** What tells it from other scripts. */
    final List<Object> definition;

    private PreparedScript(Weft weft, Source source, Script script, ScriptSetup setup) {
        this.definition = List.of(source.text(), setup.arguments(), setup.functions());
        this.weft = weft;
        this.script = script;
        this.inputs = setup.inputs();
        this.outputs = setup.outputs();
    }

    /** A run of this script, yet to be given its inputs. Only the engine that prepared the script runs it. */
    public ScriptWork work() {
        return new ScriptWork(this);
    }

    /** What a script takes and gives. */
    public static final class Builder {
        private final Weft weft;
        private final Supplier<Source> source;
        private final Set<String> inputs = new HashSet<>();
        private final Set<String> outputs = new HashSet<>();
        private final Map<String, String> arguments = new HashMap<>();
        private final Map<String, HostFunction> functions = new HashMap<>();

        private boolean traced;

        Builder(Weft weft, Supplier<Source> source) {
            this.weft = weft;
            this.source = source;
        }

        /** Variables that have a value when the script starts, which each run gives with {@link ScriptWork#with}. */
        public Builder inputs(String... names) {
            inputs.addAll(List.of(names));
            return this;
        }

        /** Variables whose last values each run returns. */
        public Builder outputs(String... names) {
            outputs.addAll(List.of(names));
            return this;
        }

        /** The value of {@code $name} in all runs, as on the command line. It is a value, never code. */
        public Builder argument(String name, String value) {
            arguments.put(name, requireNonNull(value));
            return this;
        }

        /** Lets the script call a function by this name. It hides a built-in, but not a function of the script's own. */
        public Builder function(String name, JavaFunction function) {
            functions.put(name, new JavaCall(name, requireNonNull(function)));
            return this;
        }

        /** Has every run answer {@code lineage(x)} and leave a trace beside each file that it writes, as {@code -lineage} does. */
        public Builder lineage() {
            traced = true;
            return this;
        }

        /**
         * Parses and checks the script.
         *
         * @throws ScriptException for any fault that is certain before it runs, a dependent {@code parfor} included
         */
        public PreparedScript prepare() {
            Engine engine = weft.engine;
            ScriptSetup setup = new ScriptSetup(
                            engine.workingDirectory,
                            Map.copyOf(arguments),
                            engine.folders,
                            Set.copyOf(inputs),
                            Set.copyOf(outputs),
                            Map.copyOf(functions),
                            List.of())
                    .withLibrary(engine.libraries);
            // As a job, for its deep stack: the caller's may be too small for a script that nests deeply.
            return weft.perform(new Work<>(
                    execution -> {
                        Source text = source.get();
                        Script script = traced ? Script.compileTraced(text, setup) : Script.compile(text, setup);
                        return new PreparedScript(weft, text, script, setup);
                    },
                    new JobOptions()));
        }
    }
}
