package dev.weft.kernel.algebra;

import dev.weft.kernel.Stretches;
import dev.weft.kernel.Workspace;
import org.ejml.dense.row.decomposition.qr.QRDecompositionHouseholderColumn_DDRM;

/** EJML's QR decomposition, with reflections that use the thread budget and can be cancelled. */
final class Householder extends QRDecompositionHouseholderColumn_DDRM {
    private final Workspace workspace;

    Householder(Workspace workspace) {
        this.workspace = workspace;
    }

    @Override
    protected void updateA(int pivot) {
        workspace.poll();
        int first = pivot + 1;
        Stretches.forEach(numCols - first, numRows - pivot, workspace, (from, until) -> {
            for (int c = from; c < until; c++) {
                reflect(dataQR[pivot], dataQR[first + c], pivot);
            }
        });
    }

    /** The vector's cell at the pivot is taken as 1. */
    private void reflect(double[] vector, double[] column, int pivot) {
        double scale = gamma * (column[pivot] + dot(vector, column, pivot + 1, numRows));
        column[pivot] -= scale;
        for (int r = pivot + 1; r < numRows; r++) {
            column[r] -= scale * vector[r];
        }
    }

    /** Four sums, so that no addition waits for the one before it. */
    private static double dot(double[] x, double[] y, int from, int until) {
        double a = 0;
        double b = 0;
        double c = 0;
        double d = 0;
        int i = from;
        for (; i < until - 3; i += 4) {
            a += x[i] * y[i];
            b += x[i + 1] * y[i + 1];
            c += x[i + 2] * y[i + 2];
            d += x[i + 3] * y[i + 3];
        }
        for (; i < until; i++) {
            a += x[i] * y[i];
        }
        return (a + b) + (c + d);
    }
}
