package dev.weft.bench;

/** The loop of {@code mandelbrot.dml} written by hand, on one thread. Its argument is the scale. */
public final class Mandelbrot {
    private static final int COLS = 400;

    private Mandelbrot() {}

    public static void main(String[] args) {
        int rows = 200 * Integer.parseInt(args[0]);
        long steps = 0;
        for (int row = 1; row <= rows; row++) {
            steps += stepsInRow(row, rows);
        }
        System.out.println("result " + steps);
    }

    private static long stepsInRow(int row, int rows) {
        long total = 0;
        for (int col = 1; col <= COLS; col++) {
            double cr = -2.0 + 2.5 * col / COLS;
            double ci = -1.25 + 2.5 * row / rows;
            double zr = 0;
            double zi = 0;
            int k = 0;
            while (k < 500 && zr * zr + zi * zi < 4) {
                double next = zr * zr - zi * zi + cr;
                zi = 2 * zr * zi + ci;
                zr = next;
                k++;
            }
            total += k;
        }
        return total;
    }
}
