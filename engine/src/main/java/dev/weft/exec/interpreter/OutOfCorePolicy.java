package dev.weft.exec.interpreter;

import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.exec.run.Run;
import dev.weft.exec.step.SymbolTable;
import dev.weft.io.DataReader;
import dev.weft.io.IndexedFile;
import dev.weft.io.file.DataPath;
import dev.weft.io.option.FileOptions;
import dev.weft.kernel.Workspace;
import dev.weft.program.Expr;
import dev.weft.program.ParforOptions;
import dev.weft.program.Statement;
import dev.weft.scratch.StoredMatrix;
import dev.weft.scratch.TiledCopy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides, for one assignment, whether the matrix that {@code read} or {@code matrix} makes stays out of memory. */
final class OutOfCorePolicy {
    /** No matrix takes more than this many times the bytes of its file, unless that is packed. */
    private static final int MOST_GROWTH = 16;

    /** Zeros that take less than this share of what may be held are made at once. */
    private static final int SHARE_OF_ZEROS = 8;

    private final SymbolTable table;
    private final String variable;
    private final Run run;

    OutOfCorePolicy(SymbolTable table, String variable) {
        this.table = table;
        this.variable = variable;
        this.run = table.run;
    }

    /** Whether the expression is a call that may ask. */
    static boolean concerns(Expr expr) {
        return expr instanceof Expr.BuiltinCall call
                && (call.name().equals("read") || call.name().equals("matrix"));
    }

    Value read(DataPath source, FileOptions options) {
        List<Statement.Parfor> loops = table.unit.slicingLoops(variable);
        if (loops == null) {
            return DataReader.read(source, options, table.workspace);
        }
        boolean asked = false;
        for (Statement.Parfor loop : loops) {
            asked |= asksForSlices(loop.options());
        }
        long mostBytes = asked ? -1 : table.mostHeldBytes();
        if (source.isSmallerThan(mostBytes / MOST_GROWTH)) {
            return DataReader.read(source, options, table.workspace);
        }
        // The table's workspace goes on to follow the first worker of a loop, which may be cancelled alone.
        Workspace workspace = new Workspace(run.settings.threadBudget);
        workspace.watch(table.context.cancellation);
        IndexedFile file = IndexedFile.open(source, options, mostBytes, workspace);
        if (file == null) {
            return DataReader.read(
                    source, options, workspace, new TiledCopy(run::scratch, table.mostHeldBytes(), workspace));
        }
        StoredMatrix stored = StoredMatrix.of(file, run.scratch());
        if (stored.shape().bytes() > mostBytes) {
            return stored.matrix();
        }
        try (file) {
            return stored.load(workspace);
        }
    }

    private boolean asksForSlices(ParforOptions options) {
        ParforOptions.Mode mode = run.settings.mode != null ? run.settings.mode : options.mode();
        return options.dataPartitioner() == null
                ? mode == ParforOptions.Mode.REMOTE_SPARK_DP
                : options.dataPartitioner() != ParforOptions.DataPartitioner.NONE;
    }

    /** Null if they are to be made as usual. */
    @Nullable
    Matrix zeros(int rows, int cols) {
        if (table.mayHold((double) rows * cols * Double.BYTES)
                || table.mayHold(Matrix.shapeOfZeros(rows, cols).bytes() * SHARE_OF_ZEROS)
                || table.unit.slicingLoops(variable) == null) {
            return null;
        }
        return StoredMatrix.zeros(rows, cols, run.scratch()).matrix();
    }
}
