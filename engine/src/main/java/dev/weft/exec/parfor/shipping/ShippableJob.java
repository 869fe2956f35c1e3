package dev.weft.exec.parfor.shipping;

import dev.weft.analysis.dependency.Role;
import dev.weft.builtin.Effect;
import dev.weft.data.Frame;
import dev.weft.data.ListValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.exec.parfor.job.LoopStorage;
import dev.weft.exec.parfor.job.ParforJob;
import dev.weft.exec.parfor.job.ParforShape;
import dev.weft.exec.step.Context;
import dev.weft.exec.step.Sources;
import dev.weft.exec.step.SymbolTable;
import dev.weft.loop.Checkpoint;
import dev.weft.loop.Shipment;
import dev.weft.loop.remote.ContentMemo;
import dev.weft.loop.remote.Input;
import dev.weft.loop.remote.Slicing;
import dev.weft.loop.result.Ledger;
import dev.weft.runtime.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A job that can be sent to another JVM or kept in a checkpoint. It decides how much of each variable that takes. */
public final class ShippableJob extends ParforJob {
    /** A smaller value costs less to send again than to look up. */
    private static final long LEAST_LISTED_BYTES = 1 << 14;

    /** Counting the bytes of lists within lists could take as long as writing them all out. */
    private static final int MOST_SMALL_ENTRIES = 64;

    private final int[] slots;
    private final List<Input> listed = new ArrayList<>(0);
    private Ledger ledger = Ledger.NONE;
    private @Nullable Shipment shipment;

    public ShippableJob(ParforShape shape, SymbolTable caller, Sources inputs, Terms terms, LoopStorage storage) {
        super(shape, caller, inputs, terms, storage);
        this.slots = inputs.slots();
    }

    /** Called on the caller's thread, before anything is merged. */
    @Override
    public Shipment shipment() {
        if (!isRepeatable()) {
            return super.shipment();
        }
        shipment = shipment != null ? shipment : pack();
        return shipment;
    }

    /** Takes in what earlier runs have finished, and has this one's tasks kept. */
    public void resume(Checkpoint checkpoint) {
        ledger = checkpoint.enter(key(shipment()), this);
    }

    @Override
    public Ledger ledger() {
        return ledger;
    }

    private Checkpoint.Key key(Shipment packed) {
        Span place = shape.loop.span();
        Path folder = caller.run.workingDirectory();
        boolean usesFiles = !Collections.disjoint(shape.effects, List.of(Effect.READS_FILE, Effect.WRITES_FILE));
        List<Object> content = List.of(
                ((ParforCode) packed.code()).meaning(),
                packed.arguments(),
                usesFiles ? folder.toAbsolutePath().normalize().toString() : "");
        // However the script's folder is spelt.
        String file = place.source().name().substring(place.source().name().lastIndexOf('/') + 1);
        return new Checkpoint.Key(
                "the parfor at " + file + ":" + place.line(),
                content,
                ownForms(packed.inputs()),
                packed.code().sources(),
                packed.files());
    }

    /** Work is filed under the script's own values, not under sparse copies that stand in for them. */
    private List<Input> ownForms(List<Input> inputs) {
        Map<Value, Value> denseForms = caller.context.denseForms;
        List<Input> own = new ArrayList<>(inputs);
        for (int i = 0; i < own.size(); i++) {
            Input input = own.get(i);
            Value dense = input.value() instanceof Matrix ? denseForms.get(input.value()) : null;
            if (dense != null) {
                own.set(
                        i,
                        new Input(
                                input.name(),
                                dense,
                                input.slicing(),
                                null,
                                input.memo().get("dense", ContentMemo::new)));
            }
        }
        return own;
    }

    private Shipment pack() {
        listed.clear();
        ParforCode code = ParforCode.of(shape, caller.unit);

        List<ParforArguments.Start> starts = new ArrayList<>();
        for (int i = 0; i < slots.length; i++) {
            ParforArguments.Start start = start(shape.crossings.get(i), slots[i]);
            boolean densified = caller.isFilledFromSparse(slots[i])
                    && caller.peek(slots[i]) instanceof Matrix matrix
                    && !matrix.isSparse();
            starts.add(densified ? new ParforArguments.Densified(start) : start);
        }
        Context context = caller.context;
        return new Shipment(
                code,
                new ParforArguments(
                        new Terms(range, streamKey, sharing.undecided, purpose, sharing.reductions),
                        context.callDepth,
                        starts),
                List.copyOf(listed),
                new CallerFiles(context.output, context.folders()));
    }

    private ParforArguments.Start start(ParforShape.Crossing variable, int slot) {
        Value value = variable.role() == Role.PRIVATE ? null : caller.peek(slot);
        if (value == null || value instanceof Scalar) {
            return whole(variable.name(), value);
        }
        boolean isRead = shape.analysis.readsCells(variable.name());
        if (value instanceof Matrix matrix && variable.role() != Role.CARRIED) {
            if (!isRead || variable.role() == Role.REDUCTION) {
                return new ParforArguments.BlankMatrix(Shape.of(matrix));
            }
            // Other iterations of an enclosing loop go on writing to a pinned result, and an input must not change.
            Matrix steady = caller.isPinned(slot) ? matrix.copy() : (Matrix) storage.input(slot, matrix);
            Slicing slicing = storage.slicing(variable.name(), matrix);
            return slicing == null
                    ? whole(variable.name(), steady)
                    : list(new Input(
                            variable.name(), steady, slicing, storage.fileOf(steady), memoOf(variable.name())));
        }
        if (variable.role() == Role.REDUCTION && value instanceof Frame merged) {
            return whole(variable.name(), merged.copy());
        }
        if (!isRead && value instanceof Frame frame) {
            return new ParforArguments.BlankFrame(frame.rows(), frame.names(), frame.schema());
        }
        return !isRead && value instanceof ListValue list
                ? new ParforArguments.BlankList(list.size(), list.names())
                : whole(variable.name(), value);
    }

    private ParforArguments.Start whole(String name, @Nullable Value value) {
        return value == null || isSmall(value)
                ? new ParforArguments.Small(value)
                : list(new Input(name, value, null, null, memoOf(name)));
    }

    /** So that a loop within a sequential one does not pass over its steady inputs at each entry. */
    private ContentMemo memoOf(String variable) {
        int depth = shape.inside.depthOfSteady(variable);
        return depth < shape.depth() && !caller.context.inParfor
                ? caller.invariants.memo(depth, variable)
                : new ContentMemo();
    }

    private static boolean isSmall(Value value) {
        if (value instanceof ListValue list) {
            return list.size() <= MOST_SMALL_ENTRIES
                    && list.entries().stream().allMatch(entry -> !(entry instanceof ListValue) && isSmall(entry));
        }
        return !(value instanceof ExternalMatrix)
                && (value instanceof StringValue string ? string.text().length() : value.bytes()) < LEAST_LISTED_BYTES;
    }

    private ParforArguments.Start list(Input input) {
        listed.add(input);
        return new ParforArguments.Listed(listed.size() - 1);
    }
}
