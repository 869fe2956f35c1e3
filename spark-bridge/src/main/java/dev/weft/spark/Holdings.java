package dev.weft.spark;

import dev.weft.data.Pieces;
import dev.weft.data.Region;
import dev.weft.data.SliceSource;
import dev.weft.loop.Task;
import dev.weft.serialization.Chunks;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The slices of the partitioned inputs that one task has: its own partition's, and at times some of another. */
final class Holdings {
    private record Held(Origin origin, Pieces pieces, List<Region> borrowed) {}

    private final Outpost outpost;
    private final Line line;
    private final InputStream partition;
    private final List<Held> inputs = new ArrayList<>();
    private final Task own;
    private Task borrowed = new Task(0, 0);

    /** @param own the iterations whose slices the partition holds */
    Holdings(Outpost outpost, Line line, Task own, Iterator<byte[]> partition) {
        this.outpost = outpost;
        this.line = line;
        this.own = own;
        this.partition = Chunks.read(partition);
    }

    /** Takes the next input out of the partition, which has either its cells or only its regions. */
    SliceSource next(Origin origin, boolean cached) throws IOException {
        Pieces pieces = new Pieces();
        if (cached) {
            SliceRdd.read(outpost.wire, partition, pieces::add);
        } else {
            SliceSource source = origin.open(outpost, line);
            outpost.wire
                    .read(Request.Regions.class, partition)
                    .regions()
                    .forEach(region -> pieces.add(region, source.slice(region)));
        }
        inputs.add(new Held(origin, pieces, new ArrayList<>()));
        return pieces;
    }

    /** Makes sure of the slices that a task reads. */
    void cover(Task task) throws IOException {
        if (inputs.isEmpty() || contains(own, task) || contains(borrowed, task)) {
            return;
        }
        for (int i = 0; i < inputs.size(); i++) {
            Held held = inputs.get(i);
            held.borrowed.forEach(held.pieces::remove);
            held.borrowed.clear();
            SliceSource source = held.origin.open(outpost, line);
            for (Region region :
                    line.ask(new Request.Reads(i, task), Request.Regions.class).regions()) {
                if (!held.pieces.missing(region).isEmpty()) {
                    held.pieces.add(region, source.slice(region));
                    held.borrowed.add(region);
                }
            }
        }
        borrowed = task;
    }

    private static boolean contains(Task outer, Task inner) {
        return outer.from() <= inner.from() && inner.until() <= outer.until();
    }
}
