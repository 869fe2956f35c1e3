package dev.weft.analysis.binding;

import dev.weft.builtin.catalog.Builtins;
import dev.weft.program.Expr;
import dev.weft.program.LibraryNames;
import dev.weft.program.Program;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Spelling;
import dev.weft.syntax.loading.Library;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Explains a call of a name that is neither a function nor a built-in. */
final class UnknownFunctions {
    private static final Set<String> UNSUPPORTED = Set.of("""
            map deepWalk paramserv autoDiff federated sql compress decompress tensor
            conv2d conv2d_backward_filter conv2d_backward_data max_pool max_pool_backward avg_pool avg_pool_backward
            bias_add bias_multiply batch_norm2d batch_norm2d_backward lstm lstm_backward
            fft ifft fft_linearized ifft_linearized stft
            tokenize detectSchema applySchema dropInvalidType dropInvalidLength valueSwap transformcolmap transformmeta
            typeof
            """.split("\\s"));

    /** What those who come from R or Python reach for. */
    private static final Map<String, String> COUNTERPARTS = Map.ofEntries(
            Map.entry("c", "write a vector as matrix(\"1 2 3\", rows=3, cols=1)"),
            Map.entry("rep", "fill a vector with matrix(value, rows=n, cols=1)"),
            Map.entry("zeros", "write matrix(0, rows=n, cols=m)"),
            Map.entry("ones", "write matrix(1, rows=n, cols=m)"),
            Map.entry("paste", "join strings with `+`"),
            Map.entry("paste0", "join strings with `+`"),
            Map.entry("cat", "use print"),
            Map.entry("printf", "print takes a format and its values"),
            Map.entry("len", "use length, nrow or ncol"),
            Map.entry("dim", "use nrow and ncol"),
            Map.entry("pow", "write x ^ y"),
            Map.entry("sort", "use order(target=X, by=1)"),
            Map.entry("runif", "use rand(rows=n, cols=1)"),
            Map.entry("rnorm", "use rand(rows=n, cols=1, pdf=\"normal\")"),
            Map.entry("library", "import a file with source(\"file.dml\") as alias"));

    private UnknownFunctions() {}

    static boolean isUnsupported(String name) {
        return UNSUPPORTED.contains(name);
    }

    static ScriptError explain(Expr.Call call, Program program, Library library) {
        String name = call.name();
        if (UNSUPPORTED.contains(name)) {
            return new ScriptError(
                    "the built-in `" + name + "` is not supported", "do without it, or write it as a DML function");
        }
        return new ScriptError("unknown function `" + name + "`", advice(call, program, library));
    }

    private static String advice(Expr.Call call, Program program, Library library) {
        String name = call.name();
        Set<String> known = new TreeSet<>(program.scopes()
                .getOrDefault(call.span().source().name(), Map.of())
                .keySet());
        for (String function : known) {
            if (function.endsWith("::" + name)) {
                return "an imported function is called with its alias: " + function;
            }
        }
        known.addAll(Builtins.names());
        known.addAll(library.functionNames());
        String otherwise = "define it, or import it with source(\"file.dml\") as alias"
                + (library.isEmpty()
                        ? ". For one of SystemDS's functions that are written in DML, such as lm, "
                                + Library.HOW_TO_NAME
                        : "; the library (--library) has no " + name + LibraryNames.EXTENSION);
        return COUNTERPARTS.getOrDefault(name, Spelling.suggest(name, known, otherwise));
    }
}
