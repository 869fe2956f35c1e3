package dev.weft.optimize.cost;

import dev.weft.kernel.operator.Fact;
import dev.weft.runtime.Figures;
import dev.weft.runtime.Span;
import java.util.List;

/**
 * A loop, or a call, with the loops and calls within it.
 *
 * @param iterations how often its body runs, or {@link Fact#UNKNOWN}
 * @param nanos the estimated time of one run of its body, on one core
 * @param bytes the estimated peak of the memory that one run of its body allocates
 * @param guessed whether a size or a count behind the estimates is not known
 */
public record PlanTree(
        String label,
        Span span,
        long iterations,
        double nanos,
        double bytes,
        boolean guessed,
        List<PlanTree> children) {
    /** The tree, a line for each node. */
    public String describe(String indent) {
        String count = iterations == Fact.UNKNOWN ? "? x " : iterations == 1 ? "" : iterations + " x ";
        StringBuilder text = new StringBuilder(
                indent + label + " (line " + span.line() + "): " + count + Figures.rounded(nanos / 1e6) + " ms, "
                        + Figures.rounded(bytes / Figures.MEGABYTE) + " MB" + (guessed ? ", in part guessed" : ""));
        for (PlanTree child : children) {
            text.append('\n').append(child.describe(indent + "  "));
        }
        return text.toString();
    }
}
