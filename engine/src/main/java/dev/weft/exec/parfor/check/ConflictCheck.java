package dev.weft.exec.parfor.check;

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
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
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

    /** A stamp is an iteration, counted from 1, above the number of a site; so later iterations have greater stamps. */
    private static final int SITE_BITS = 16;

    private final CallerVariable original;
    private final boolean carried;
    private final boolean onlyReadsConflict;
    private final Statement.Parfor loop;
    private final LoopValues range;
    private final Region whole;
    private final FirstAccessMap written;
    private final FirstAccessMap read;
    private final List<Span> sites = new ArrayList<>();
    private final IdentityHashMap<Span, Integer> siteNumbers = new IdentityHashMap<>();
    private int lastSite = -1;
    private boolean anyRead;
    /** Whether cells count down the columns. The first access decides, so that one like it is a few runs of cells. */
    private boolean byColumn;

    ConflictCheck(CallerVariable original, Rule rule, Statement.Parfor loop, LoopValues range) {
        this.original = original;
        this.carried = rule == Rule.EARLIER_VALUE;
        this.onlyReadsConflict = rule != Rule.SHARED_CELL;
        this.loop = loop;
        this.range = range;
        Value start = original.start;
        this.whole =
                carried || start == null || start instanceof Scalar ? Carried.VALUE_AND_SHAPE : Slices.whole(start);
        boolean sparse = !carried && start instanceof Matrix matrix && matrix.isSparse();
        this.written = sparse ? new FirstAccessMap.Runs() : new FirstAccessMap.Paged(whole.cells());
        this.read = sparse ? new FirstAccessMap.Runs() : new FirstAccessMap.Paged(whole.cells());
    }

    /** The conflict that one access brings, or null. */
    @Nullable
    Failure accept(AccessLog.Entries entries, int i) {
        long cell = byColumn ? -1 : entries.cell(i, whole.cols());
        // The first access to a cell, which is all that a scatter makes, needs no search.
        if (cell >= 0
                && entries.writes(i)
                && !onlyReadsConflict
                && !anyRead
                && written.markIfNew(cell, stamp(entries.iteration(i), entries.sites()[i]))) {
            return null;
        }
        anyRead |= !entries.writes(i);
        return acceptRegion(entries, i);
    }

    private long stamp(long iteration, Span site) {
        return (iteration + 1) << SITE_BITS | number(site);
    }

    private @Nullable Failure acceptRegion(AccessLog.Entries entries, int i) {
        Region region = entries.region(i);
        byColumn |= sites.isEmpty() && region.rows() > region.cols() && region.cols() < whole.cols();
        region = byColumn ? new Region(region.col(), region.row(), region.cols(), region.rows()) : region;
        int cols = byColumn ? whole.rows() : whole.cols();
        boolean adjoining = region.cols() == cols;
        long length = adjoining ? region.cells() : region.cols();
        for (int run = 0; run < (adjoining ? 1 : region.rows()); run++) {
            long from = (long) (region.row() + run) * cols + region.col();
            Failure conflict = touch(from, from + length, entries.iteration(i), entries.writes(i), entries.sites()[i]);
            if (conflict != null) {
                return conflict;
            }
        }
        return null;
    }

    private @Nullable Failure touch(long from, long until, long iteration, boolean writes, Span site) {
        long limit = (iteration + 1) << SITE_BITS;
        FirstAccessMap earlier = written;
        long cell = onlyReadsConflict && writes ? -1 : written.findOlder(from, until, limit);
        if (cell < 0 && writes && !onlyReadsConflict) {
            earlier = read;
            cell = read.findOlder(from, until, limit);
        }
        if (cell >= 0) {
            return refuse(cell, earlier, new Refusals.Access(site, writes, range.variableAt(iteration)), iteration);
        }
        (writes ? written : read).mark(from, until, stamp(iteration, site));
        return null;
    }

    @SuppressWarnings("ReferenceEquality")
    private int number(Span site) {
        if (lastSite < 0 || sites.get(lastSite) != site) {
            if (!siteNumbers.containsKey(site) && sites.size() < 1 << SITE_BITS) {
                siteNumbers.put(site, sites.size());
                sites.add(site);
            }
            lastSite = siteNumbers.getOrDefault(site, 0);
        }
        return lastSite;
    }

    private Failure refuse(long cell, FirstAccessMap accesses, Refusals.Access later, long iteration) {
        long stamp = accesses.stampOf(cell);
        Span site = sites.get((int) (stamp % (1 << SITE_BITS)));
        Refusals.Access earlier =
                new Refusals.Access(site, accesses == written, range.variableAt((stamp >> SITE_BITS) - 1));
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
