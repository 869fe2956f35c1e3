package dev.weft.builtin.data;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import dev.weft.builtin.Facts;
import dev.weft.builtin.Invocation;
import dev.weft.data.Frame;
import dev.weft.data.ListValue;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.kernel.frame.ColumnPlan;
import dev.weft.kernel.frame.Transforms;
import dev.weft.kernel.operator.Fact;
import dev.weft.program.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The built-ins that turn a frame into features and back. */
public final class TransformBuiltins implements BuiltinFamily {
    @Override
    public List<String> names() {
        return List.of("transformencode", "transformapply", "transformdecode");
    }

    @Override
    public @Nullable Builtin declare(Builtin.Builder builtin) {
        return switch (builtin.name()) {
            case "transformencode" ->
                builtin.takes("target", "spec")
                        .about("`[X, meta]`: encodes a frame as [the spec](files.md#from-a-frame-to-features) says.")
                        .results(2)
                        .lowering(TransformBuiltins::checkSpec)
                        .yields(Fact.MATRIX)
                        .runs(TransformBuiltins::encode);
            case "transformapply" ->
                builtin.takes("target", "spec", "meta")
                        .about("Encodes other rows with the same codes.")
                        .lowering(TransformBuiltins::checkSpec)
                        .yields(Fact.MATRIX)
                        .runs(TransformBuiltins::apply);
            case "transformdecode" ->
                builtin.takes("target", "spec", "meta")
                        .about("Turns codes back into values.")
                        .lowering(TransformBuiltins::checkSpec)
                        .yields(arguments -> Facts.grid(
                                ValueType.FRAME, arguments.fact("target").rows(), Fact.UNKNOWN))
                        .runs(TransformBuiltins::decode);
            default -> null;
        };
    }

    private static Expr checkSpec(Expr.BuiltinCall call) {
        String written = Builtin.writtenText(call, "spec");
        if (written.contains("{")) {
            TransformSpec unused = new TransformSpec(written);
        }
        return call;
    }

    private static Value encode(Invocation call) {
        Frame target = FrameBuiltins.frame(call, "target");
        List<ColumnPlan> plans = new TransformSpec(call.text("spec")).plans(target.names());
        Transforms.Encoding encoding = new Transforms(plans, target.names(), call.workspace()).encode(target);
        return ListValue.of(List.of(encoding.features(), encoding.meta()));
    }

    /** A frame that was read without its header has the names of the one that was encoded. */
    private static Value apply(Invocation call) {
        Frame target = FrameBuiltins.frame(call, "target");
        Frame meta = FrameBuiltins.frame(call, "meta");
        boolean unnamed = target.cols() == meta.cols() && target.names().equals(Frame.defaultNames(target.cols()));
        return restore(call, unnamed ? meta.names() : target.names(), meta).apply(target);
    }

    private static Value decode(Invocation call) {
        Frame meta = FrameBuiltins.frame(call, "meta");
        return restore(call, meta.names(), meta).decode(call.matrix("target"));
    }

    private static Transforms restore(Invocation call, List<String> names, Frame meta) {
        TransformSpec spec = new TransformSpec(call.text("spec"));
        return new Transforms(spec.plans(names), names, call.workspace())
                .restore(meta, spec.sources(names, meta.names()));
    }
}
