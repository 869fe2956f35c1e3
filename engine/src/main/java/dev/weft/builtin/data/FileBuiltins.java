package dev.weft.builtin.data;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import dev.weft.builtin.Effect;
import dev.weft.builtin.Facts;
import dev.weft.builtin.Invocation;
import dev.weft.data.BooleanValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.io.DataWriter;
import dev.weft.io.file.DataPath;
import dev.weft.io.format.Formats;
import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Option;
import dev.weft.kernel.operator.Fact;
import dev.weft.program.Expr;
import dev.weft.runtime.LocalPaths;
import dev.weft.runtime.ScriptError;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The built-ins that read and write files. */
public final class FileBuiltins implements BuiltinFamily {
    /** Those of SystemDS, which only a module can bring. */
    private static final List<String> FOREIGN_FORMATS =
            List.of("hdf5", "json", "jsonl", "proto", "federated", "compressed", "cog");

    @Override
    public List<String> names() {
        return List.of("read", "write", "lineage");
    }

    @Override
    public @Nullable Builtin declare(Builtin.Builder builtin) {
        return switch (builtin.name()) {
            // SystemDS's block sizes are taken and ignored.
            case "read" ->
                builtin.takes(
                                "path",
                                "format?",
                                "data_type?",
                                "value_type?",
                                "rows?",
                                "cols?",
                                "nnz?",
                                "header?",
                                "sep?",
                                "indSep?",
                                "dec?",
                                "fill?",
                                "default?",
                                "naStrings?",
                                "schema?",
                                "escapeFormulas?",
                                "description?",
                                "rows_in_block?",
                                "cols_in_block?",
                                "encoding?",
                                "skip?")
                        .about("Reads a matrix, a frame or a scalar: see [Files](files.md).")
                        .lowering(FileBuiltins::refuseUnsupported)
                        .effect(Effect.READS_FILE)
                        .yields(FileBuiltins::typeRead)
                        .runs(FileBuiltins::read);
            case "write" ->
                builtin.takes(
                                "target",
                                "path",
                                "format?",
                                "header?",
                                "sep?",
                                "indSep?",
                                "sparse?",
                                "escapeFormulas?",
                                "description?",
                                "rows_in_block?",
                                "cols_in_block?")
                        .about("Writes one, with a sidecar.")
                        .results(0)
                        .lowering(FileBuiltins::refuseUnsupported)
                        .effect(Effect.WRITES_FILE)
                        .runs(FileBuiltins::write);
            case "lineage" ->
                builtin.takes("x")
                        .about("With `-lineage`, how a value came to be, as text: see [Lineage](lineage.md).")
                        .effect(Effect.READS_LINEAGE)
                        .yields(Fact.STRING)
                        .runs(call -> new StringValue(call.context().lineage(call.value("x"))));
            default -> null;
        };
    }

    /** Without {@code data_type}, a sidecar may make it anything. */
    private static Fact typeRead(Facts arguments) {
        return switch (arguments.text(Option.DATA_TYPE.key())) {
            case "matrix" -> Fact.MATRIX;
            case "frame" -> Fact.of(ValueType.FRAME);
            case "scalar" -> Fact.of(ValueType.SCALAR);
            default -> Fact.ANY;
        };
    }

    private static Value read(Invocation call) {
        String name = path(call);
        FileOptions options = options(call);
        return call.context().read(located(name, call.context().pathToRead(name), call), options);
    }

    private static Value write(Invocation call) {
        String name = path(call);
        Value value = call.value("target");
        FileOptions options = options(call);
        call.context()
                .writeFile(name, path -> DataWriter.write(value, located(name, path, call), options, call.workspace()));
        return BooleanValue.TRUE;
    }

    private static DataPath located(String name, Path path, Invocation call) {
        return new DataPath(name, path, call.context().folders());
    }

    private static String path(Invocation call) {
        if (!(call.value("path") instanceof Scalar scalar)) {
            throw call.wrongType("path", "a string", "call read(path) or write(value, path)");
        }
        String name = scalar.text();
        if (name.isBlank()) {
            throw new ScriptError("the path is empty", "give the name of a file");
        }
        LocalPaths.require(name);
        try {
            Path unused = Path.of(name);
        } catch (InvalidPathException e) {
            throw new ScriptError(
                    "\"" + name + "\" is not a valid path: " + e.getReason(),
                    "correct it; names beyond ASCII need a UTF-8 locale, such as LC_ALL=C.UTF-8");
        }
        return name;
    }

    /** So that a long computation does not end in a write that could never have worked. */
    private static Expr refuseUnsupported(Expr.BuiltinCall call) {
        LocalPaths.require(Builtin.writtenText(call, "path"));
        String format = Builtin.writtenText(call, "format");
        if (FOREIGN_FORMATS.contains(format.toLowerCase(Locale.ROOT))) {
            Formats.named(format);
        }
        if (Builtin.writtenText(call, "data_type").equalsIgnoreCase("tensor")) {
            throw new ScriptError("tensors are not supported", "store the cells as a matrix");
        }
        return call;
    }

    private static FileOptions options(Invocation call) {
        FileOptions options = new FileOptions();
        for (Option option : Option.values()) {
            Value value = call.find(option.key());
            if (value != null) {
                options.set(option, value);
            }
        }
        if (options.has(Option.FORMAT)) {
            Formats.named(call.text(Option.FORMAT.key()));
        }
        return options;
    }
}
