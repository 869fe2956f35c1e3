package dev.weft.lineage;

import dev.weft.analysis.Liveness;
import dev.weft.analysis.Names;
import dev.weft.program.Statement;
import dev.weft.syntax.Outline;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The top-level statements on which the latest effect of a run depends, through variables and through the files that
 * the script wrote. A branch or a loop is taken whole or not at all.
 */
final class Slice {
    final List<Statement> statements = new ArrayList<>();
    /** Their positions in the script's {@link Outline#code}. */
    final BitSet pieces = new BitSet();

    final List<Trace.Step> steps = new ArrayList<>();
    /** Those whose effects are part of it, in order. */
    final List<Visit> effective = new ArrayList<>();
    /** The variables that it needs from before the script. */
    final Set<String> needed = new HashSet<>();

    private final Outline script;
    private final Map<Integer, List<Statement>> byPiece = new HashMap<>();

    Slice(List<Statement> body, Outline script, List<Visit> visits) {
        this.script = script;
        int[] positions = Stage.pieces(body, script);
        for (int i = 0; i < positions.length; i++) {
            byPiece.computeIfAbsent(positions[i], unused -> new ArrayList<>()).add(body.get(i));
        }
        BitSet wanted = new BitSet();
        wanted.set(visits.size() - 1);
        for (int i = visits.size() - 1; i >= 0; i--) {
            Visit visit = visits.get(i);
            boolean takesEffect = take(visit, wanted.get(i));
            if (takesEffect) {
                wanted.or(visit.writers);
                effective.add(visit);
            }
        }
        Collections.reverse(effective);
        Collections.reverse(steps);
    }

    /** Returns whether its last statement is taken. */
    private boolean take(Visit visit, boolean wantsEffect) {
        Stage stage = visit.stage;
        boolean touches = wantsEffect;
        for (int piece = stage.first(); piece <= stage.last(); piece++) {
            touches |= assignsAny(piece, needed);
        }
        if (!touches) {
            return false;
        }
        // The planner stores a value, rather than fold it into a product, if one of its operands is replaced.
        Set<String> operands =
                stage.multiplies() ? Liveness.before(stage.blocks().get(0).statements(), Set.of()) : Set.of();
        Set<String> live = new TreeSet<>();
        int taken = 0;
        for (int piece = stage.last(); piece >= stage.first(); piece--) {
            boolean isForced = visit.isIndivisible
                    || (piece == stage.last() ? wantsEffect : pieces.get(stage.last()) && assignsAny(piece, operands));
            if (byPiece.containsKey(piece) && (isForced || assignsAny(piece, needed))) {
                live.addAll(Names.mentionedIn(add(piece)));
                taken++;
            }
        }
        live.retainAll(stage.live());
        boolean takesEffect = pieces.get(stage.last());
        steps.add(new Trace.Step(taken, takesEffect && visit.drew ? visit.drawsBefore : 0, live));
        return takesEffect;
    }

    private boolean assignsAny(int piece, Set<String> names) {
        return !Collections.disjoint(names, Names.assignedIn(byPiece.getOrDefault(piece, List.of())));
    }

    private List<Statement> add(int piece) {
        List<Statement> added = byPiece.getOrDefault(piece, List.of());
        for (int i = added.size() - 1; i >= 0; i--) {
            Liveness.stepBack(added.get(i), needed);
        }
        needed.addAll(script.code().get(piece).tested());
        statements.addAll(added);
        pieces.set(piece);
        return added;
    }
}
