package dev.weft.exec.parfor.check;

import dev.weft.analysis.dependency.LoopAnalysis;
import dev.weft.analysis.dependency.Refusals;
import dev.weft.data.ListValue;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.exec.shared.AccessLog;
import dev.weft.exec.shared.CallerVariable;
import dev.weft.exec.shared.Carried;
import dev.weft.exec.step.Slices;
import dev.weft.loop.result.Failure;
import dev.weft.loop.task.LoopValues;
import dev.weft.program.Statement;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** The run-time dependency check of one variable. It takes the accesses of all workers, in iteration order. */
public final class ConflictCheck {
    /** What is a fault. */
    public enum Rule {
        /** Two iterations touch a cell and one writes it. */
        SHARED_CELL,
        /** An iteration reads a cell that an earlier one wrote. */
        EARLIER_CELL,
        /** An iteration uses what an earlier one assigned to the whole variable: see {@link Carried}. */
        EARLIER_VALUE
    }

    /** A stamp is an iteration, counted from 1, above the number of a site and the bit of a write; so later iterations have greater stamps. */
    private static final int SITE_BITS = 16;

    private static final int ITERATION_SHIFT = SITE_BITS + 1;

    /** So many are quicker to look through than to hash. */
    private static final int FEW_SITES = 4;

    private final CallerVariable original;
    private final boolean carried;
    private final boolean onlyReadsConflict;
    private final Statement.Parfor loop;
    private final LoopValues range;

    /** Where accesses always take all rows, or all columns, the first stands for the others. */
    private final boolean oneRow;

    private final boolean oneCol;
    private final Region whole;
    private final int cols;
    private final FirstAccessMap first;
    private Span[] sites = new Span[FEW_SITES];
    private int siteCount;
    private @Nullable IdentityHashMap<Span, Integer> siteNumbers;
    /** Whether cells count down the columns. The first access decides, so that one like it is a few runs of cells. */
    private boolean byColumn;

    ConflictCheck(CallerVariable original, Rule rule, Statement.Parfor loop, LoopAnalysis analysis, LoopValues range) {
        this.original = original;
        this.carried = rule == Rule.EARLIER_VALUE;
        this.onlyReadsConflict = rule != Rule.SHARED_CELL;
        this.loop = loop;
        this.range = range;
        Value start = original.start;
        Region all =
                carried || start == null || start instanceof Scalar ? Carried.VALUE_AND_SHAPE : Slices.whole(start);
        boolean plain = rule == Rule.SHARED_CELL && start instanceof Matrix && all.cells() > 0;
        this.oneRow = plain && all.height() > 1 && analysis.alwaysTakesAll(original.name, true);
        this.oneCol = plain && all.width() > 1 && analysis.alwaysTakesAll(original.name, false);
        this.whole = collapse(all);
        boolean sparse = !carried && start instanceof Matrix matrix && matrix.isSparse();
        this.cols = whole.cols();
        this.first = sparse ? new FirstAccessMap.Runs() : FirstAccessMap.ofDense(whole.cells(), range.count());
    }

    private Region collapse(Region region) {
        return oneRow || oneCol
                ? new Region(region.top(), region.left(), oneRow ? 1 : region.height(), oneCol ? 1 : region.width())
                : region;
    }

    boolean isOf(CallerVariable variable) {
        return original.slot == variable.slot;
    }

    /** The conflict that one access brings, or null. */
    @Nullable
    Failure accept(AccessLog.Entries entries, int i) {
        long cell = entries.cell(i, cols);
        return cell >= 0
                ? acceptCell(cell, entries.iteration(i), entries.writes(i), entries.sites()[i])
                : accept(entries.region(i), entries.iteration(i), entries.writes(i), entries.sites()[i]);
    }

    /** @param cell its number in row order */
    @Nullable
    Failure acceptCell(long cell, long iteration, boolean writes, Span site) {
        return byColumn || onlyReadsConflict
                ? accept(new Region(cell / cols, cell % cols, 1, 1), iteration, writes, site)
                : judge(cell, first.markCell(cell, stamp(iteration, writes, site)), iteration, writes, site);
    }

    /** @param old the cell's stamp before this access */
    private @Nullable Failure judge(long cell, long old, long iteration, boolean writes, Span site) {
        boolean conflicts = old != 0 && old < limit(iteration) && (writes || FirstAccessMap.isWrite(old));
        return conflicts ? refuse(cell, old, iteration, writes, site) : null;
    }

    /** The stamps of earlier iterations are below this. */
    private static long limit(long iteration) {
        return (iteration + 1) << ITERATION_SHIFT;
    }

    private long stamp(long iteration, boolean writes, Span site) {
        return limit(iteration) | (long) number(site) << 1 | (writes ? 1 : 0);
    }

    @Nullable
    Failure accept(Region touched, long iteration, boolean writes, Span site) {
        Region region = collapse(touched);
        byColumn |= siteCount == 0 && region.rows() > region.cols() && region.cols() < whole.cols();
        region = byColumn ? new Region(region.col(), region.row(), region.cols(), region.rows()) : region;
        int width = byColumn ? whole.rows() : cols;
        boolean adjoining = region.cols() == width;
        long length = adjoining ? region.cells() : region.cols();
        for (int run = 0; run < (adjoining ? 1 : region.rows()); run++) {
            long from = (long) (region.row() + run) * width + region.col();
            Failure conflict = touch(from, from + length, iteration, writes, site);
            if (conflict != null) {
                return conflict;
            }
        }
        return null;
    }

    private @Nullable Failure touch(long from, long until, long iteration, boolean writes, Span site) {
        long cell = onlyReadsConflict && writes ? -1 : first.findOlder(from, until, limit(iteration), true);
        if (cell < 0 && writes && !onlyReadsConflict) {
            cell = first.findOlder(from, until, limit(iteration), false);
        }
        if (cell >= 0) {
            return refuse(cell, first.stampOf(cell), iteration, writes, site);
        }
        first.mark(from, until, stamp(iteration, writes, site));
        return null;
    }

    @SuppressWarnings("ReferenceEquality")
    private int number(Span site) {
        for (int i = 0; i < FEW_SITES; i++) {
            if (sites[i] == site) {
                return i;
            }
        }
        return siteCount < FEW_SITES ? add(site) : numberAmongMany(site);
    }

    private int numberAmongMany(Span site) {
        if (siteNumbers == null) {
            siteNumbers = new IdentityHashMap<>();
        }
        if (!siteNumbers.containsKey(site) && siteCount < 1 << SITE_BITS) {
            siteNumbers.put(site, add(site));
        }
        return siteNumbers.getOrDefault(site, 0);
    }

    private int add(Span site) {
        if (siteCount == sites.length) {
            sites = Arrays.copyOf(sites, 2 * siteCount);
        }
        sites[siteCount] = site;
        return siteCount++;
    }

    private Failure refuse(long cell, long stamp, long iteration, boolean writes, Span laterSite) {
        Refusals.Access later = new Refusals.Access(laterSite, writes, range.variableAt(iteration));
        Span site = sites[(int) ((stamp >> 1) % (1 << SITE_BITS))];
        Refusals.Access earlier = new Refusals.Access(
                site, FirstAccessMap.isWrite(stamp), range.variableAt((stamp >> ITERATION_SHIFT) - 1));
        long row = byColumn ? cell % whole.rows() : cell / whole.cols();
        long col = byColumn ? cell / whole.rows() : cell % whole.cols();
        String spelling =
                original.name + "[" + (row + 1) + (original.start instanceof ListValue ? "" : ", " + (col + 1)) + "]";
        ScriptError refusal = carried
                ? Refusals.carried(original.name, loop, earlier, later)
                : Refusals.cells(original.name, loop, earlier, later, spelling);
        return new Failure(iteration, Failure.Kind.CONFLICT, refusal);
    }
}
