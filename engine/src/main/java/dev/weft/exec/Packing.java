package dev.weft.exec;

import dev.weft.analysis.dependency.Role;
import dev.weft.builtin.Effect;
import dev.weft.data.Frame;
import dev.weft.data.ListValue;
import dev.weft.data.Matrix;
import dev.weft.data.MatrixShape;
import dev.weft.data.Scalar;
import dev.weft.data.SlicedMatrix;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.loop.Checkpoint;
import dev.weft.loop.Shipment;
import dev.weft.loop.remote.ContentMemo;
import dev.weft.loop.remote.Input;
import dev.weft.loop.remote.Slicing;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides how much of each variable a worker in another JVM needs. */
final class Packing {
    /** A smaller value costs less to send again than to look up. */
    private static final long LEAST_LISTED_BYTES = 1 << 14;

    /** Counting the bytes of lists within lists could take as long as writing them all out. */
    private static final int MOST_SMALL_ENTRIES = 64;

    private final ParforJob job;
    private final int[] slots;
    private final List<Input> inputs = new ArrayList<>();

    private Packing(ParforJob job, int[] slots) {
        this.job = job;
        this.slots = slots;
    }

    /** @param slots the caller's, for the crossing variables */
    static Shipment shipment(ParforJob job, int[] slots) {
        return new Packing(job, slots).shipment();
    }

    static Checkpoint.Key key(ParforJob job, Shipment shipment) {
        Span place = job.shape.loop.span();
        Context caller = job.caller.context;
        boolean usesFiles = !Collections.disjoint(job.shape.effects, List.of(Effect.READS_FILE, Effect.WRITES_FILE));
        List<Object> content = List.of(
                ((ParforCode) shipment.code()).meaning(),
                shipment.parcel(),
                usesFiles
                        ? caller.machine
                                .run
                                .setup
                                .workingDirectory()
                                .toAbsolutePath()
                                .normalize()
                                .toString()
                        : "");
        // However the script's folder is spelt.
        String file = place.source().name().substring(place.source().name().lastIndexOf('/') + 1);
        return new Checkpoint.Key(
                "the parfor at " + file + ":" + place.line(),
                content,
                shipment.inputs(),
                shipment.code().sources(),
                shipment.files());
    }

    private Shipment shipment() {
        ParforCode code = job.shape.code(job.caller.context.machine.run);

        List<ParforParcel.Start> starts = new ArrayList<>();
        for (int i = 0; i < slots.length; i++) {
            ParforParcel.Start start = start(job.shape.crossings.get(i), slots[i]);
            boolean densified = job.caller.isFilledFromSparse(slots[i])
                    && job.caller.peek(slots[i]) instanceof Matrix matrix
                    && !matrix.isSparse();
            starts.add(densified ? new ParforParcel.Densified(start) : start);
        }
        Context caller = job.caller.context;
        return new Shipment(
                code,
                new ParforParcel(job.terms(), caller.callDepth, starts),
                List.copyOf(inputs),
                new CallerFiles(caller.output, caller.folders()));
    }

    private ParforParcel.Start start(ParforShape.Crossing variable, int slot) {
        Value value = variable.role() == Role.PRIVATE ? null : job.caller.peek(slot);
        if (value == null || value instanceof Scalar) {
            return whole(variable.name(), value);
        }
        boolean isRead = job.shape.analysis.readsCells(variable.name());
        if (value instanceof Matrix matrix && variable.role() != Role.CARRIED) {
            MatrixShape shape = MatrixShape.of(matrix);
            if (!isRead || variable.role() == Role.REDUCTION) {
                return new ParforParcel.BlankMatrix(shape);
            }
            // Other iterations of an enclosing loop go on writing to a pinned result, and an input must not change.
            Matrix steady = job.caller.isPinned(slot) ? matrix.copy() : (Matrix) job.storage.input(slot, matrix);
            Slicing slicing = job.storage.slicing(variable.name(), matrix);
            return slicing == null
                    ? whole(variable.name(), steady)
                    : list(new Input(
                            variable.name(),
                            steady,
                            slicing,
                            job.storage.fileOf(steady),
                            derivedFrom(variable.name())));
        }
        if (variable.role() == Role.REDUCTION && value instanceof Frame merged) {
            return whole(variable.name(), merged.copy());
        }
        if (!isRead && value instanceof Frame frame) {
            return new ParforParcel.BlankFrame(frame.rows(), frame.names(), frame.schema());
        }
        return !isRead && value instanceof ListValue list
                ? new ParforParcel.BlankList(list.size(), list.names())
                : whole(variable.name(), value);
    }

    private ParforParcel.Start whole(String name, @Nullable Value value) {
        return value == null || isSmall(value)
                ? new ParforParcel.Small(value)
                : list(new Input(name, value, null, null, derivedFrom(name)));
    }

    /** So that a loop within a sequential one does not pass over its steady inputs at each entry. */
    private ContentMemo derivedFrom(String variable) {
        int depth = job.shape.inside.depthOfSteady(variable);
        return depth < job.shape.depth() && !job.caller.context.inParfor
                ? job.caller.invariants.ofLoop(depth).derivedFrom(variable)
                : new ContentMemo();
    }

    private static boolean isSmall(Value value) {
        if (value instanceof ListValue list) {
            return list.size() <= MOST_SMALL_ENTRIES
                    && list.entries().stream().allMatch(entry -> !(entry instanceof ListValue) && isSmall(entry));
        }
        return !(value instanceof SlicedMatrix)
                && (value instanceof StringValue string ? string.text().length() : value.bytes()) < LEAST_LISTED_BYTES;
    }

    private ParforParcel.Start list(Input input) {
        inputs.add(input);
        return new ParforParcel.Listed(inputs.size() - 1);
    }
}
