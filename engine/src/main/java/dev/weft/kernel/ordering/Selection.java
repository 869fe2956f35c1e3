package dev.weft.kernel.ordering;

import dev.weft.kernel.CellRun;
import dev.weft.kernel.Workspace;
import java.util.Arrays;

/** Puts chosen ranks of an array in their sorted places, in linear time for a few of them. One NaN makes all cells NaN. */
public final class Selection {
    private static final int MOST_INSERTED = 8;

    private Selection() {}

    /**
     * Copies the cells so that each of the ascending {@code places} holds what a sort would put there, with nothing
     * larger before it and nothing smaller after it.
     */
    public static void arrange(CellRun cells, int[] places, double[] into, Workspace workspace) {
        int numbers = copyNumbers(cells, into);
        if (numbers < cells.length()) {
            Arrays.fill(into, 0, cells.length(), Double.NaN);
            return;
        }
        int levels = 3 * (Integer.SIZE - Integer.numberOfLeadingZeros(numbers));
        arrange(into, 0, numbers, places, 0, places.length, levels, workspace);
    }

    private static int copyNumbers(CellRun cells, double[] into) {
        int count = 0;
        for (int i = 0; i < cells.length(); i++) {
            double cell = cells.get(i);
            if (!Double.isNaN(cell)) {
                into[count++] = cell;
            }
        }
        return count;
    }

    private static void arrange(
            double[] cells, int from, int until, int[] places, int first, int last, int levels, Workspace workspace) {
        if (first == last) {
            return;
        }
        if (until - from <= MOST_INSERTED) {
            insert(cells, from, until);
            return;
        }
        if (levels == 0) {
            // Pivots have been bad for too long.
            Arrays.sort(cells, from, until);
            return;
        }
        workspace.poll();
        int quarter = (until - from) / 4;
        double pivot = middleOf(cells[from + quarter], cells[from + 2 * quarter], cells[from + 3 * quarter]);
        int split = moveBelow(cells, from, until, pivot);
        boolean pivotIsLeast = split == from;
        if (pivotIsLeast) {
            // Its copies are in place once they are in front. Only infinity has nothing above it.
            split = pivot == Double.POSITIVE_INFINITY ? until : moveBelow(cells, from, until, Math.nextUp(pivot));
        }
        int middle = firstFrom(places, first, last, split);
        if (!pivotIsLeast) {
            arrange(cells, from, split, places, first, middle, levels - 1, workspace);
        }
        arrange(cells, split, until, places, middle, last, levels - 1, workspace);
    }

    private static int firstFrom(int[] places, int first, int last, int place) {
        int index = first;
        while (index < last && places[index] < place) {
            index++;
        }
        return index;
    }

    private static double middleOf(double a, double b, double c) {
        return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
    }

    /** Swaps whatever the comparison says, which leaves the processor no branch to mispredict. */
    private static int moveBelow(double[] cells, int from, int until, double pivot) {
        int split = from;
        for (int i = from; i < until; i++) {
            double cell = cells[i];
            cells[i] = cells[split];
            cells[split] = cell;
            split += cell < pivot ? 1 : 0;
        }
        return split;
    }

    private static void insert(double[] cells, int from, int until) {
        for (int i = from + 1; i < until; i++) {
            double cell = cells[i];
            int place = i;
            for (; place > from && cells[place - 1] > cell; place--) {
                cells[place] = cells[place - 1];
            }
            cells[place] = cell;
        }
    }
}
