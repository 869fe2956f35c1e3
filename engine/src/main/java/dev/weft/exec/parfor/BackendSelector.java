package dev.weft.exec.parfor;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.dependency.Role;
import dev.weft.data.Grid;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.exec.parfor.job.LoopStorage;
import dev.weft.exec.parfor.job.ParforShape;
import dev.weft.exec.parfor.shipping.ParforCode;
import dev.weft.exec.run.Run;
import dev.weft.exec.step.SymbolTable;
import dev.weft.loop.remote.Bidder;
import dev.weft.loop.remote.Offer;
import dev.weft.loop.result.Patch;
import dev.weft.optimize.cost.Placement;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.ScriptError;
import dev.weft.scratch.StoredMatrix;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** Finds where one entry to an outermost {@code parfor} with no mode is best run, among the backends that are configured. */
final class BackendSelector {
    /** Each task sends back a part of every reduction, and a loop has about this many tasks. */
    private static final int PARTS_PER_REDUCTION = 32;

    private final ParforShape shape;
    private final SymbolTable caller;
    private final Run run;
    private final Map<ParforOptions.Mode, Bidder> bidders;

    BackendSelector(ParforShape shape, SymbolTable caller) {
        this.shape = shape;
        this.caller = caller;
        this.run = caller.run;
        this.bidders = run.settings.bidders;
    }

    Placement decide(Placement.Work work, long iterations, int[] slots, LoopStorage storage) {
        if (Placement.isPlainlyLocal(work, new Placement.Traffic(0, 0, bytesInFiles(slots), 0))) {
            return Placement.of(ParforOptions.Mode.LOCAL, "too little work to pay for any other");
        }
        Placement.Traffic traffic = traffic(work, iterations, slots, storage);
        Set<ParforOptions.Mode> connected = EnumSet.of(ParforOptions.Mode.LOCAL);
        while (true) {
            Placement best = Placement.choose(work, traffic, offers());
            // An offer is a guess until the backend has connected, so then it has to win again.
            if (!connected.add(best.mode())) {
                return best;
            }
            try {
                ParforCode.of(shape, caller.unit);
            } catch (ScriptError e) {
                return Placement.of(ParforOptions.Mode.LOCAL, "it cannot be shipped: " + e.getMessage());
            }
            connect(best.mode());
        }
    }

    private Map<ParforOptions.Mode, Offer> offers() {
        Map<ParforOptions.Mode, Offer> offers = new EnumMap<>(ParforOptions.Mode.class);
        bidders.forEach((mode, bidder) -> {
            try {
                Offer offer = run.unreachable.contains(bidder) ? null : bidder.offer();
                if (offer != null) {
                    offers.put(mode, offer);
                }
            } catch (ScriptError e) {
                giveUp(mode, bidder, e);
            }
        });
        return offers;
    }

    private void connect(ParforOptions.Mode mode) {
        Bidder bidder = requireNonNull(bidders.get(mode));
        try {
            bidder.connect();
        } catch (ScriptError e) {
            giveUp(mode, bidder, e);
        }
    }

    private void giveUp(ParforOptions.Mode mode, Bidder bidder, ScriptError cause) {
        run.unreachable.add(bidder);
        run.logOnce("warning: the planner does without the mode " + mode + ": " + cause.getMessage());
    }

    private double bytesInFiles(int[] slots) {
        double bytes = 0;
        for (int slot : slots) {
            StoredMatrix stored = StoredMatrix.behind(caller.held(slot));
            bytes += stored == null ? 0 : stored.shape().bytes();
        }
        return bytes;
    }

    private Placement.Traffic traffic(Placement.Work work, long iterations, int[] slots, LoopStorage storage) {
        double whole = 0;
        double sliced = 0;
        double inFiles = 0;
        double results = 0;
        for (int i = 0; i < slots.length; i++) {
            ParforShape.Crossing variable = shape.crossings.get(i);
            Value value = caller.held(slots[i]);
            if (value == null || value instanceof Scalar || variable.role() == Role.PRIVATE) {
                continue;
            }
            double bytes = value instanceof Matrix matrix ? Shape.of(matrix).bytes() : (double) value.bytes();
            if (variable.role() == Role.REDUCTION) {
                results += bytes * (double) Math.min(iterations, PARTS_PER_REDUCTION);
                continue;
            }
            if (variable.role() != null && value instanceof Grid grid) {
                results += Math.min(
                        (double) grid.cells() * Double.BYTES,
                        (double) iterations * (work.iterationBytes() + Patch.CELL_BYTES));
            }
            if (!shape.analysis.readsCells(variable.name())) {
                continue;
            }
            if (value instanceof Matrix matrix
                    && variable.role() != Role.CARRIED
                    && storage.slicing(variable.name(), matrix) != null) {
                sliced += bytes;
                inFiles += storage.fileOf(matrix) != null ? bytes : 0;
            } else {
                whole += bytes;
            }
        }
        return new Placement.Traffic(whole, sliced, inFiles, results);
    }
}
