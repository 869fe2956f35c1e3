package dev.weft.kernel.reorganisation;

import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.data.matrix.Storage;
import dev.weft.kernel.CellRun;
import dev.weft.kernel.Workspace;
import org.jspecify.annotations.Nullable;

/** The positions of a vector's non-zeros. They can stand for a mask of ones and zeros, whose cells are then not stored. */
public final class Marks implements Storage {
    /** The first {@link #count} of them, which ascend. They must not be changed. */
    public final int[] positions;

    public final int count;
    private final Shape vector;

    public Marks(Shape vector, int[] positions, int count) {
        this.vector = vector;
        this.positions = positions;
        this.count = count;
    }

    public static Marks of(Matrix vector) {
        Marks known = behind(vector);
        if (known != null) {
            return known;
        }
        CellRun cells = CellRun.of(vector);
        int[] positions = new int[cells.length()];
        return new Marks(new Shape(vector.rows(), vector.cols()), positions, find(cells, positions));
    }

    private static int find(CellRun cells, int[] positions) {
        int count = 0;
        for (int i = 0; i < cells.length(); i++) {
            // Without a branch, since marks are often as good as random. The sum is negative for all but the zeros.
            positions[count] = i;
            count += (int) (((Double.doubleToRawLongBits(cells.get(i)) & Long.MAX_VALUE) + Long.MAX_VALUE) >>> 63);
        }
        return count;
    }

    /** Null unless the value is what {@link #mask} gives. */
    public static @Nullable Marks behind(@Nullable Value value) {
        return value instanceof ExternalMatrix mask && mask.storage() instanceof Marks marks ? marks : null;
    }

    /** The mask without its cells, for {@link Filtering} and for whoever needs only its shape. */
    public Matrix mask() {
        return new ExternalMatrix(vector, this);
    }

    /** The mask with its cells, for any kernel. */
    public DenseMatrix storedMask(Workspace workspace) {
        DenseMatrix mask = workspace.takeMatrix(vector.rows(), vector.cols());
        mask.fill(0);
        return mark(mask);
    }

    private DenseMatrix mark(DenseMatrix zeros) {
        double[] cells = zeros.array();
        for (int i = 0; i < count; i++) {
            cells[positions[i]] = 1;
        }
        return zeros;
    }

    @Override
    public Matrix slice(Region region) {
        return mark(DenseMatrix.allocate(vector.rows(), vector.cols())).slice(region);
    }

    @Override
    public boolean givesViews() {
        return false;
    }

    @Override
    public String place() {
        return "an index";
    }
}
