package dev.weft.analysis.dependency;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.Effects;
import dev.weft.builtin.Effect;
import dev.weft.runtime.ScriptError;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** What {@code weft check} prints: for each loop, its verdict and what its variables are. */
public final class LoopReport {
    private static final String CHECKED = "checked at run time";

    private final Effects effects;
    private final StringBuilder text = new StringBuilder();
    private boolean refused;

    private LoopReport(Effects effects) {
        this.effects = effects;
    }

    public static LoopReport of(ParforAnalysis.Result analysis) {
        LoopReport report = new LoopReport(new Effects(analysis.program()));
        List<LoopAnalysis> loops = new ArrayList<>(analysis.loops());
        loops.sort(
                Comparator.comparing((LoopAnalysis loop) -> loop.span().source().name())
                        .thenComparingInt(loop -> loop.span().line()));
        for (LoopAnalysis loop : loops) {
            report.add(loop);
        }
        return report;
    }

    public String text() {
        return text.isEmpty() ? "no parfor loops\n" : text.toString();
    }

    /** Whether any loop is refused. */
    public boolean refused() {
        return refused;
    }

    private void add(LoopAnalysis loop) {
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
            refused = true;
            verdict = "refused";
            details.append(refusal.render());
        } else if (proven) {
            verdict = "independent";
        } else if (checks) {
            verdict = CHECKED + (maySettle ? " (may be settled at loop entry)" : "");
        } else {
            verdict = "not checked (check=0)";
        }
        text.append(text.isEmpty() ? "" : "\n");
        text.append(loop.span() + ": parfor over " + loop.loop().variable() + ": " + verdict + "\n" + details);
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
