package dev.weft.analysis.dependency;

import dev.weft.kernel.operator.BinaryOp;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that a loop's body does with one variable that it assigns. */
final class Usage {
    private final List<Touch> touches = new ArrayList<>(1);
    private final int[] counts = new int[Touch.Kind.values().length];
    private boolean exposed;
    private int updates;
    private @Nullable BinaryOp family;
    private boolean mixesFamilies;

    void add(Touch touch) {
        touches.add(touch);
        counts[touch.kind().ordinal()]++;
        exposed |= touch.isExposed();
    }

    /** Marks one read and one write, which are also added as touches, as an update. */
    void addUpdate(BinaryOp op) {
        updates++;
        mixesFamilies |= family != null && family != op;
        family = op;
    }

    /** In the order of the source. */
    List<Touch> touches() {
        return touches;
    }

    boolean has(Touch.Kind kind) {
        return count(kind) > 0;
    }

    boolean isPrivate() {
        return !exposed;
    }

    /** The operator if the variable is only updated with one family, else null. */
    @Nullable
    BinaryOp reductionOp() {
        boolean onlyUpdated = updates == count(Touch.Kind.READ)
                && updates == count(Touch.Kind.WRITE_SLICE) + count(Touch.Kind.WRITE_WHOLE);
        return onlyUpdated && !mixesFamilies ? family : null;
    }

    /** Whether every access picks its row, or every access its column, by just this term. Most loops are like that. */
    boolean isAlwaysIndexedBy(Term index) {
        boolean rows = true;
        boolean cols = true;
        for (Touch touch : touches) {
            if (touch.kind() != Touch.Kind.MEASURE) {
                rows &= isJust(touch.rows(), index);
                cols &= isJust(touch.cols(), index);
            }
        }
        return rows || cols;
    }

    /** Whether no access has a subscript for the rows, or else for the columns. */
    boolean alwaysTakesAll(boolean rows) {
        for (Touch touch : touches) {
            if ((rows ? touch.rows() : touch.cols()) != null) {
                return false;
            }
        }
        return true;
    }

    private static boolean isJust(Touch.@Nullable Interval interval, Term index) {
        return interval != null && interval.from() == index && interval.to() == index;
    }

    private int count(Touch.Kind kind) {
        return counts[kind.ordinal()];
    }
}
