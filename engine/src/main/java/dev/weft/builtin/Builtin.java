package dev.weft.builtin;

import dev.weft.data.Value;
import dev.weft.kernel.operator.Fact;
import dev.weft.program.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The one declaration of a built-in function.
 *
 * @param parameters in positional order; empty for a variadic built-in, which checks its own arguments
 * @param required how many leading parameters must be given or, if it is variadic, how many arguments
 * @param results how many values it yields; several come in a list, and with none the value is ignored
 */
public record Builtin(
        String name,
        List<String> aliases,
        List<String> parameters,
        int required,
        boolean variadic,
        int results,
        @Nullable Effect effect,
        Lowering lowering,
        Refinement refinement,
        ShapeRule shapeRule,
        Implementation implementation,
        Help help) {
    /**
     * What the reference says of it, in Markdown.
     *
     * @param parameters how those of a variadic built-in are shown; empty for any other
     */
    public record Help(String parameters, String summary) {}

    /** Turns a bound call into the operator nodes that it stands for, or returns it as it is. */
    public interface Lowering {
        Expr lower(Expr.BuiltinCall call);
    }

    /** As a {@link Lowering}, for a call that equals operator nodes only for some types and shapes. */
    public interface Refinement {
        Expr refine(Expr.BuiltinCall call, Facts arguments);
    }

    /** What is certain of the first result if the call succeeds. Compiled code relies on it. */
    public interface ShapeRule {
        Fact of(Facts arguments);
    }

    public interface Implementation {
        Value call(Invocation call);
    }

    /** An argument that is written as a string, which can be checked before the script starts; else the empty text. */
    public static String writtenText(Expr.BuiltinCall call, String parameter) {
        Expr argument = call.argument(parameter);
        return argument == null ? "" : Objects.requireNonNullElse(argument.writtenText(), "");
    }

    public static final class Builder {
        private final String name;
        private final List<String> parameters = new ArrayList<>();
        private final List<String> aliases;
        private boolean variadic;
        private int required;
        private int results = 1;
        private String shownParameters = "";
        private String summary = "";
        private @Nullable Effect effect;
        private Lowering lowering = call -> call;
        private Refinement refinement = (call, arguments) -> call;
        private ShapeRule shapeRule = arguments -> Fact.ANY;

        public Builder(String name, List<String> aliases) {
            this.name = name;
            this.aliases = aliases;
        }

        public String name() {
            return name;
        }

        /** Adds parameters. One that ends in {@code ?} is optional. */
        public Builder takes(String... declared) {
            for (String parameter : declared) {
                if (parameter.endsWith("?")) {
                    parameters.add(parameter.substring(0, parameter.length() - 1));
                } else {
                    parameters.add(parameter);
                    required++;
                }
            }
            return this;
        }

        public Builder about(String text) {
            summary = text;
            return this;
        }

        /** Takes any further arguments too, and checks them itself. The reference shows its parameters as given here. */
        public Builder takesAtLeast(int arguments, String shown) {
            variadic = true;
            required = arguments;
            shownParameters = shown;
            return this;
        }

        public Builder results(int count) {
            results = count;
            return this;
        }

        public Builder effect(Effect what) {
            effect = what;
            return this;
        }

        public Builder yields(Fact fact) {
            return yields(arguments -> fact);
        }

        public Builder yields(ShapeRule rule) {
            shapeRule = rule;
            return this;
        }

        /** For a built-in of which some calls are operators. */
        public Builder lowering(Lowering rule) {
            lowering = rule;
            return this;
        }

        public Builder refinement(Refinement rule) {
            refinement = rule;
            return this;
        }

        /** Finishes a built-in of which every call is an operator. */
        public Builtin lowersTo(Lowering rule) {
            return lowering(rule).runs(call -> {
                throw new IllegalStateException(name + " runs as an operator");
            });
        }

        public Builtin runs(Implementation implementation) {
            return new Builtin(
                    name,
                    aliases,
                    List.copyOf(parameters),
                    required,
                    variadic,
                    results,
                    effect,
                    lowering,
                    refinement,
                    shapeRule,
                    implementation,
                    new Help(shownParameters, summary));
        }
    }
}
