package dev.weft.scratch;

import dev.weft.loop.result.Patch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Patches that wait for the end of a loop: the first in memory, the rest in a scratch file. */
public final class PatchQueue {
    private final Supplier<ScratchSpace> space;
    private final List<Patch> held = new ArrayList<>();
    private final List<Long> stored = new ArrayList<>();
    private long roomBytes;
    private @Nullable ScratchFile file;

    public PatchQueue(Supplier<ScratchSpace> space, long roomBytes) {
        this.space = space;
        this.roomBytes = roomBytes;
    }

    /** Returns whether it went to the file. */
    public boolean add(Patch patch) {
        roomBytes -= patch.bytes();
        if (roomBytes >= 0) {
            held.add(patch);
            return false;
        }
        file = file != null ? file : space.get().newFile();
        stored.add(file.append(patch, ScratchFile.NONE));
        return true;
    }

    /** Gives each patch once, in order, and removes the file. */
    public void drain(Consumer<Patch> receiver) {
        held.forEach(receiver);
        held.clear();
        if (file != null) {
            for (long position : stored) {
                space.get().poll();
                receiver.accept(file.read(position).patch());
            }
            file.close();
        }
    }
}
