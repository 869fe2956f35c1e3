package dev.weft.kernel;

import dev.weft.data.Matrix;
import dev.weft.runtime.ScriptError;
import java.util.Arrays;

/** Second moments of columns. */
public final class Moments {
    private Moments() {}

    /** Of two columns of one length, divided by n - 1. */
    public static double covariance(Matrix x, Matrix y, Workspace workspace) {
        if (x.cols() != 1 || y.cols() != 1 || x.rows() != y.rows()) {
            throw new ScriptError(
                    "the dimensions do not match for 'cov': " + Shape.of(x) + " and " + Shape.of(y),
                    "give it two columns of the same length");
        }
        return covariance(x.toDense().copy().array(), y.toDense().copy().array());
    }

    static double covariance(double[] x, double[] y) {
        double meanX = Arrays.stream(x).sum() / x.length;
        double meanY = Arrays.stream(y).sum() / y.length;
        double sum = 0;
        for (int i = 0; i < x.length; i++) {
            sum += (x[i] - meanX) * (y[i] - meanY);
        }
        return sum / Math.max(1, x.length - 1);
    }
}
