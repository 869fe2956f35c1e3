package dev.weft.serialization;

import dev.weft.loop.result.Patch;
import dev.weft.scratch.PatchCodec;

/** Gives the engine's scratch files the encoding that patches have on the network and in the journal. */
public final class WirePatchCodec implements PatchCodec {
    private final Wire wire = new Wire();

    @Override
    public byte[] encode(Patch patch) {
        return wire.toBytes(patch);
    }

    @Override
    public Patch decode(byte[] bytes) {
        return wire.fromBytes(Patch.class, bytes);
    }
}
