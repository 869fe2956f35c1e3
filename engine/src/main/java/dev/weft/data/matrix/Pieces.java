package dev.weft.data.matrix;

import dev.weft.data.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The regions of one matrix that have arrived here. A slice within one of them is a view; any other is put together. */
public final class Pieces implements Storage {
    /** A fault in Weft, unless the cells were asked for ahead of a branch that is not taken. */
    public static final class NotSent extends IllegalStateException {
        private static final long serialVersionUID = 1;

        private NotSent(Region region) {
            super("the cells of " + region + " were not sent to this worker");
        }
    }

    private record Piece(Region region, Matrix cells) {}

    private final List<Piece> pieces = new CopyOnWriteArrayList<>();

    /** Neighbouring iterations read the same piece. Any value that a thread sees here is right, so it needs no lock. */
    private @Nullable Piece latest;

    /** Pieces may overlap. */
    public void add(Region region, Matrix cells) {
        if (cells.rows() != region.rows() || cells.cols() != region.cols()) {
            throw new IllegalArgumentException(cells.describe() + " does not fill " + region);
        }
        pieces.add(new Piece(region, cells));
    }

    /** Forgets what was added for exactly this region. Slices that were handed out stay valid. */
    public void remove(Region region) {
        pieces.removeIf(piece -> piece.region.equals(region));
        latest = null;
    }

    /** The parts of a region that no piece covers. */
    public List<Region> missing(Region region) {
        List<Region> left = List.of(region);
        for (Piece piece : pieces) {
            List<Region> rest = new ArrayList<>();
            for (Region part : left) {
                rest.addAll(part.without(piece.region));
            }
            left = rest;
        }
        return left;
    }

    @Override
    public Matrix slice(Region region) {
        Piece piece = around(region);
        return piece != null ? piece.cells.slice(region.relativeTo(piece.region)) : assemble(region);
    }

    @Override
    public double cell(long row, long col) {
        Region cell = new Region(row, col, 1, 1);
        Piece piece = around(cell);
        if (piece == null) {
            throw new NotSent(cell);
        }
        return piece.cells.get((int) (row - piece.region.top()), (int) (col - piece.region.left()));
    }

    private @Nullable Piece around(Region region) {
        Piece known = latest;
        if (known != null && known.region.contains(region)) {
            return known;
        }
        for (Piece piece : pieces) {
            if (piece.region.contains(region)) {
                latest = piece;
                return piece;
            }
        }
        return null;
    }

    private Matrix assemble(Region region) {
        if (!missing(region).isEmpty()) {
            throw new NotSent(region);
        }
        Matrix cells = Matrix.zeros(region.rows(), region.cols());
        for (Piece piece : pieces) {
            Region common = piece.region.intersect(region);
            if (common != null) {
                Region place = common.relativeTo(region);
                cells = cells.assign(place.row(), place.col(), piece.cells.slice(common.relativeTo(piece.region)));
            }
        }
        return cells;
    }
}
