package dev.weft.analysis;

import dev.weft.runtime.ScriptError;
import java.util.Locale;
import java.util.Map;

/** What {@code weft check} prints: for each loop, its verdict and what its variables are. */
public final class LoopReport {
    private final StringBuilder text = new StringBuilder();
    private boolean refused;

    private LoopReport() {}

    public static LoopReport of(ParforAnalysis.Result analysis) {
        LoopReport report = new LoopReport();
        for (LoopAnalysis loop : analysis.loops()) {
            report.add(loop);
        }
        return report;
    }

    public String text() {
        return text.toString();
    }

    /** Whether any loop is refused. */
    public boolean refused() {
        return refused;
    }

    private void add(LoopAnalysis loop) {
        ScriptError refusal = loop.refusal();
        refused |= refusal != null;
        text.append(loop.span()).append(": parfor: checked at run time\n");
        for (Map.Entry<String, Role> role : loop.roles().entrySet()) {
            if (!role.getKey().startsWith("%")) {
                text.append("  " + role.getKey() + ": " + role.getValue().name().toLowerCase(Locale.ROOT) + "\n");
            }
        }
    }
}
