package dev.weft.io.file;

import dev.weft.data.Region;
import java.util.ArrayList;
import java.util.List;

/** Regions that cover a grid once, numbered in bands of rows from the top and, within a band, from the left. */
public interface Tiles {
    long count();

    Region tile(int number);

    /** The number of the tile that holds a cell. */
    int tileAt(int row, int col);

    /** The numbers of the tiles that hold cells of a region, ascending. */
    default List<Integer> touching(Region region) {
        List<Integer> numbers = new ArrayList<>();
        for (int row = region.row(); row < region.row() + region.rows() && region.cols() > 0; ) {
            int first = tileAt(row, region.col());
            int last = tileAt(row, region.col() + region.cols() - 1);
            for (int number = first; number <= last; number++) {
                numbers.add(number);
            }
            row = tile(first).row() + tile(first).rows();
        }
        return numbers;
    }

    /** How many cells those tiles have. */
    default long cellsFor(Region region) {
        Region last = tile(tileAt(region.row() + region.rows() - 1, region.col() + region.cols() - 1));
        return tile(tileAt(region.row(), region.col())).hull(last).cells();
    }
}
