package dev.weft.builtin;

import dev.weft.data.IntValue;
import dev.weft.data.Matrix;
import dev.weft.data.Value;
import dev.weft.kernel.DistinctCounts;
import dev.weft.runtime.ScriptError;
import org.jspecify.annotations.Nullable;

/** The built-ins that count different values. The approximate ones of SystemDS are exact here. */
final class DistinctBuiltins {
    private DistinctBuiltins() {}

    static @Nullable Builtin find(Query query) {
        query.family("Counting different values");
        if (query.is("countDistinct", "countDistinctApprox")) {
            return query.takes("data", "dir?", "type?")
                    .about(
                            "Exactly how many different values there are; with `dir` `\"r\"` or `\"c\"`, in each row or column. `type` is ignored.")
                    .yields(arguments -> arguments.find("dir") == null ? Fact.INT : Fact.ANY)
                    .runs(DistinctBuiltins::count);
        }
        if (query.is("rowCountDistinct", "rowCountDistinctApprox")) {
            return query.takes("data", "type?")
                    .about("For each row, as a column.")
                    .yields(arguments -> Fact.matrix(Facts.of(arguments, "data").rows(), 1))
                    .runs(call -> DistinctCounts.ofRows(call.matrix("data"), call.workspace()));
        }
        if (query.is("colCountDistinct", "colCountDistinctApprox")) {
            return query.takes("data", "type?")
                    .about("For each column, as a row.")
                    .yields(arguments ->
                            Fact.matrix(1, Facts.of(arguments, "data").cols()))
                    .runs(call -> DistinctCounts.ofColumns(call.matrix("data"), call.workspace()));
        }
        return null;
    }

    private static Value count(Invocation call) {
        Matrix data = call.matrix("data");
        String direction = call.text("dir", "rc");
        return switch (direction) {
            case "rc" -> new IntValue(DistinctCounts.ofAll(data, call.workspace()));
            case "r" -> DistinctCounts.ofRows(data, call.workspace());
            case "c" -> DistinctCounts.ofColumns(data, call.workspace());
            default ->
                throw new ScriptError(
                        "countDistinct does not know the direction \"" + direction + "\"",
                        "use \"rc\" for all cells, \"r\" for each row or \"c\" for each column");
        };
    }
}
