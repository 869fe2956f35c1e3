package dev.weft.analysis.dependency;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.Effects;
import dev.weft.builtin.Effect;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/**
 * What {@code weft check} prints: for each loop, its verdict and what its variables are.
 *
 * @param refused whether any loop is
 */
public record LoopReport(String text, boolean refused) {
    private static final String CHECKED = "checked at run time";

    public static LoopReport of(ParforAnalysis.Result analysis) {
        Effects effects = new Effects(analysis.program());
        List<LoopAnalysis> loops = new ArrayList<>(analysis.loops());
        loops.sort(Comparator.comparing(
                LoopAnalysis::span,
                Comparator.comparing((Span span) -> span.source().name()).thenComparingInt(Span::line)));
        StringJoiner text = new StringJoiner("\n").setEmptyValue("no parfor loops\n");
        boolean refused = false;
        for (LoopAnalysis loop : loops) {
            text.add(describe(loop, effects));
            refused |= loop.refusal() != null;
        }
        return new LoopReport(text.toString(), refused);
    }

    private static String describe(LoopAnalysis loop, Effects effects) {
        Set<Effect> bodyEffects = effects.of(loop.loop().body());
        boolean sharesFiles = bodyEffects.contains(Effect.READS_FILE) && bodyEffects.contains(Effect.WRITES_FILE);
        boolean checks = loop.loop().options().check();
        boolean proven = !sharesFiles;
        boolean maySettle = !sharesFiles;
        StringBuilder details = new StringBuilder();
        for (String name : loop.roles().keySet()) {
            Verdict verdict = loop.verdict(name);
            proven &= verdict == Verdict.PROVEN;
            maySettle &= !(verdict instanceof Verdict.Undecided open) || (open.awaitsInputs() && !open.dependsOnData());
            if (!name.startsWith("%")) {
                details.append("  " + name + ": " + role(loop, name) + remark(verdict, checks) + "\n");
            }
        }
        if (sharesFiles) {
            details.append("  files: read and written" + (checks ? ", " + CHECKED : "") + "\n");
        }
        ScriptError refusal = loop.refusal();
        String verdict;
        if (refusal != null) {

            verdict = "refused";
            details.append(refusal.render());
        } else if (proven) {
            verdict = "independent";
        } else if (checks) {
            verdict = CHECKED + (maySettle ? " (may be settled at loop entry)" : "");
        } else {
            verdict = "not checked (check=0)";
        }
        return loop.span() + ": parfor over " + loop.loop().variable() + ": " + verdict + "\n" + details;
    }

    private static String role(LoopAnalysis loop, String name) {
        return switch (requireNonNull(loop.roles().get(name))) {
            case PRIVATE -> name.equals(loop.loop().variable()) ? "private, the loop variable" : "private";
            case RESULT -> "result";
            case REDUCTION -> "reduction with " + loop.reductionOp(name).symbol();
            case CARRIED -> {
                Verdict verdict = loop.verdict(name);
                yield verdict instanceof Verdict.Undecided
                        ? "private unless read before it is assigned"
                        : verdict == Verdict.PROVEN ? "private" : "read before it is assigned";
            }
        };
    }

    private static String remark(Verdict verdict, boolean checks) {
        if (verdict instanceof Verdict.Collision) {
            return ", shared between iterations";
        }
        return verdict instanceof Verdict.Undecided && checks ? ", " + CHECKED : "";
    }
}
