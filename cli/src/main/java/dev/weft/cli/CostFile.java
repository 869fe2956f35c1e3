package dev.weft.cli;

import dev.weft.data.StringValue;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.DataReader;
import dev.weft.io.file.DataPath;
import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Option;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.Folders;
import dev.weft.runtime.LocalPaths;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.testkit.Simulation;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file with the cost of each iteration, which is read as {@code read} would read a csv file of one column. */
final class CostFile {
    private CostFile() {}

    static Matrix read(Path workingDirectory, String name) {
        FileOptions options = new FileOptions().set(Option.FORMAT, new StringValue("csv"));
        Path file = LocalPaths.resolve(workingDirectory, name);
        Matrix costs;
        try (ThreadBudget budget = new ThreadBudget(1)) {
            DataPath path = new DataPath(name, file, Folders.ALL);
            if (!(DataReader.read(path, options, new Workspace(budget)) instanceof Matrix matrix)) {
                throw wrong(name + " is not described as a matrix");
            }
            costs = matrix;
        } catch (ScriptError e) {
            // The reader's advice on a file's content names options that only a script can give.
            throw Files.isRegularFile(file) ? wrong(String.valueOf(e.getMessage())) : e;
        }
        if (costs.cols() != 1) {
            throw wrong(name + " has " + costs.cols() + " columns");
        }
        if (costs.rows() < 1 || costs.rows() > Simulation.MOST_ITERATIONS) {
            throw wrong(name + " has " + costs.rows() + " costs, not from 1 to " + Simulation.MOST_ITERATIONS);
        }
        for (int row = 0; row < costs.rows(); row++) {
            double cost = costs.get(row, 0);
            if (!(cost >= 0) || Double.isInfinite(cost)) {
                throw wrong("cost number " + (row + 1) + " in " + name + " is " + cost);
            }
        }
        return costs;
    }

    private static ScriptError wrong(String problem) {
        return new ScriptError(problem, "give one number on each line: 0 or more, with a decimal point, and no unit");
    }
}
