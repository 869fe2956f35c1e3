package dev.weft.exec.parfor.job;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.Names;
import dev.weft.analysis.dependency.Role;
import dev.weft.builtin.Effect;
import dev.weft.data.Grid;
import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.exec.parfor.merge.PatchMerge;
import dev.weft.exec.parfor.merge.ResultSpill;
import dev.weft.exec.run.Run;
import dev.weft.exec.shared.CallerVariable;
import dev.weft.exec.step.SymbolTable;
import dev.weft.io.file.SplitFile;
import dev.weft.kernel.operator.Fact;
import dev.weft.loop.remote.Slicing;
import dev.weft.loop.task.LoopValues;
import dev.weft.loop.task.Task;
import dev.weft.optimize.cost.LoopPlanner;
import dev.weft.optimize.cost.Placement;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.Figures;
import dev.weft.scratch.PatchQueue;
import dev.weft.scratch.StoredMatrix;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Settles, at one entry to a {@code parfor}, which of its inputs and results go through files. */
public final class LoopStorage {
    /** Patches that wait for the end of the loop may take this share of the memory. */
    private static final int SHARE_OF_QUEUE = 4;

    private final ParforShape shape;
    private final SymbolTable caller;
    private final Run run;
    private final LoopValues range;
    private final ParforOptions options;

    /** By the caller's slot: the copies that workers read in place of matrices in memory. */
    private final Map<Integer, StoredMatrix> copies = new HashMap<>(0);

    private final List<String> inputNotes = new ArrayList<>(0);
    private final List<String> resultNotes = new ArrayList<>(0);
    private boolean active;
    private @Nullable Map<String, Fact> facts;

    /** Until {@link #arrange} is called, it leaves everything where it is. */
    public LoopStorage(ParforShape shape, SymbolTable caller, LoopValues range) {
        this.shape = shape;
        this.caller = caller;
        this.run = caller.run;
        this.range = range;
        this.options = shape.options;
    }

    /** @param here whether the iterations run in this JVM */
    public void arrange(int[] slots, boolean here) {
        active = true;
        for (int i = 0; i < slots.length; i++) {
            ParforShape.Crossing variable = shape.crossings.get(i);
            if (!(caller.held(slots[i]) instanceof Matrix matrix) || variable.role() == Role.PRIVATE) {
                continue;
            }
            if (variable.role() == null) {
                arrangeInput(variable.name(), slots[i], matrix, here);
            } else if (matrix instanceof ExternalMatrix && !(variable.role() == Role.RESULT && maySpill(slots[i]))) {
                caller.load(slots[i]);
            }
        }
    }

    private void arrangeInput(String name, int slot, Matrix matrix, boolean here) {
        boolean partitions = options.dataPartitioner() == ParforOptions.DataPartitioner.LOCAL;
        if (!partitions && !(matrix instanceof ExternalMatrix)) {
            return;
        }
        StoredMatrix stored = StoredMatrix.behind(matrix);
        // Others write to a pinned matrix, and of one that was sent in pieces only some cells are here.
        boolean copyable = partitions && !(matrix instanceof ExternalMatrix) && !caller.isPinned(slot);
        if ((stored == null && !copyable) || !shape.analysis.readsCells(name)) {
            return;
        }
        if (options.dataPartitioner() == ParforOptions.DataPartitioner.NONE) {
            caller.load(slot);
            return;
        }
        Slicing slicing = slicing(name, matrix);
        Region sample = slicing == null ? null : sample(slicing);
        if (slicing == null || sample == null) {
            if (stored != null) {
                inputNotes.add(name + " from " + stored.place() + ", in no known pattern");
            }
            return;
        }
        if (stored == null) {
            stored = StoredMatrix.copyOf(matrix, sample, run.scratch());
            copies.put(slot, stored);
        } else if (partitions) {
            stored.partition(sample, caller.workspace);
        } else if (here) {
            stored.prepare(sample, caller.workspace);
        }
        String source = slicing.format() + " from " + stored.place(sample);
        run.count("inputs by " + source, 1);
        inputNotes.add(name + " by " + source
                + (partitions
                        ? " (datapartitioner is given)"
                        : " (" + Figures.megabytes((long) stored.shape().bytes()) + " left out of memory)"));
    }

    /** Null if an iteration may need the whole matrix. */
    public @Nullable Slicing slicing(String name, Matrix matrix) {
        if (facts == null) {
            facts = new HashMap<>();
            for (String mentioned : Names.mentionedIn(List.of(shape.loop))) {
                Value value = caller.peek(caller.unit.slot(mentioned));
                facts.put(mentioned, value == null ? Fact.ANY : Fact.of(value));
            }
        }
        return shape.analysis.slicing(name, Shape.of(matrix), range, facts);
    }

    /** The file from which workers elsewhere may read an input themselves. A loop that writes files might replace it. */
    public @Nullable SplitFile fileOf(Matrix input) {
        StoredMatrix stored = StoredMatrix.behind(input);
        boolean byDriver = shape.effects.contains(Effect.WRITES_FILE)
                || options.dataPartitioner() == ParforOptions.DataPartitioner.LOCAL;
        return stored == null || byDriver ? null : stored.file();
    }

    /** The largest region that the first, the middle or the last iteration reads. */
    private @Nullable Region sample(Slicing slicing) {
        Region largest = null;
        for (long iteration : new long[] {0, range.count() / 2, range.count() - 1}) {
            for (Region region : slicing.regions(new Task(iteration, iteration + 1))) {
                largest = largest == null || region.cells() > largest.cells() ? region : largest;
            }
        }
        return largest;
    }

    /** What workers get in place of the value of a variable that they only read. */
    public Value input(int slot, Value value) {
        StoredMatrix copy = copies.isEmpty() ? null : copies.get(slot);
        return copy != null ? copy.matrix() : value;
    }

    /** Whether the script asks for results to go through scratch files. */
    boolean mergesThroughFiles() {
        return active && options.resultMerge() == ParforOptions.ResultMerge.LOCAL_FILE;
    }

    private boolean mayUseFiles() {
        return active && options.resultMerge() != ParforOptions.ResultMerge.LOCAL_MEM;
    }

    private boolean maySpill(int slot) {
        if (!(caller.held(slot) instanceof Matrix matrix) || !mayUseFiles() || caller.context.inParfor) {
            return false;
        }
        // A dense one has shown that it fits.
        return (!(matrix instanceof DenseMatrix) || mergesThroughFiles())
                && !caller.mayHold((double) matrix.cells() * Double.BYTES)
                && caller.unit.slicingLoops(caller.unit.name(slot)) != null;
    }

    /** @param defers whether running iterations still need the value from before the loop */
    PatchMerge mergeOfResult(CallerVariable original, boolean defers) {
        if (!maySpill(original.slot)) {
            return merge(original, defers);
        }
        resultNotes.add(original.name + " into tiles of a scratch file"
                + (mergesThroughFiles()
                        ? " (resultmerge is given)"
                        : ", unless it stays sparse ("
                                + Figures.megabytes(
                                        ((Grid) requireNonNull(original.start)).cells() * (long) Double.BYTES)
                                + " if dense)"));
        return new PatchMerge(
                original, shape.loop.span(), defers ? queue() : null, new ResultSpill(original, mergesThroughFiles()));
    }

    /** For a variable that ends up in memory. */
    PatchMerge merge(CallerVariable original, boolean defers) {
        if (mergesThroughFiles()) {
            resultNotes.add(original.name + " through a scratch file (resultmerge is given)");
        }
        return new PatchMerge(original, shape.loop.span(), defers || mergesThroughFiles() ? queue() : null, null);
    }

    private PatchQueue queue() {
        long room = mayUseFiles() ? run.settings.memoryBytes / SHARE_OF_QUEUE : Long.MAX_VALUE;
        return new PatchQueue(run::scratch, mergesThroughFiles() ? 0 : room);
    }

    /** Tells the plan of the stages that Spark runs. */
    public void noteStages() {
        if (options.dataPartitioner() == ParforOptions.DataPartitioner.REMOTE_SPARK) {
            inputNotes.add("what is read in slices is partitioned by Spark (datapartitioner is given)");
        }
        if (options.resultMerge() == ParforOptions.ResultMerge.REMOTE_SPARK) {
            resultNotes.add("each matrix result first in a Spark job (resultmerge is given)");
        }
    }

    /** For the plan. */
    public LoopPlanner.Arrangement describe(Placement placement) {
        return new LoopPlanner.Arrangement(placement, inputNotes, resultNotes);
    }

    /** Called once no iteration is running and the outputs are merged. */
    void release() {
        for (StoredMatrix copy : copies.values()) {
            copy.discard();
        }
    }
}
