package dev.weft.kernel.generated;

import java.util.Arrays;

/** What one call of a {@link FormulaLoop} works on. A thread fills the same one for call after call. */
public final class LoopOperands {
    double[][] arrays = new double[0][];
    int[] offsets = new int[0];
    int[] strides = new int[0];
    double[] parameters = new double[0];
    private int blocks;

    /** Adds the next block of the formula, whose rows start {@code stride} cells apart. */
    public void addBlock(double[] array, int offset, int stride) {
        if (blocks == arrays.length) {
            arrays = Arrays.copyOf(arrays, blocks + 1);
            offsets = Arrays.copyOf(offsets, blocks + 1);
            strides = Arrays.copyOf(strides, blocks + 1);
        }
        arrays[blocks] = array;
        offsets[blocks] = offset;
        strides[blocks++] = stride;
    }

    public void setParameter(int index, double value) {
        if (index >= parameters.length) {
            parameters = Arrays.copyOf(parameters, index + 1);
        }
        parameters[index] = value;
    }

    /** Whether in every block each row follows the last without a gap. */
    boolean areContiguous(int cols) {
        for (int i = 0; i < blocks; i++) {
            if (strides[i] != cols) {
                return false;
            }
        }
        return true;
    }

    /** Forgets the blocks, which would otherwise keep large matrices alive. */
    void clear() {
        Arrays.fill(arrays, 0, blocks, null);
        blocks = 0;
    }
}
