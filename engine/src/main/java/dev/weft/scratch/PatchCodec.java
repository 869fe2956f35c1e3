package dev.weft.scratch;

import dev.weft.loop.result.Patch;

/** The one encoding of patches. It lies in the module {@code serialization}, which offers it as a service. Any thread may call. */
public interface PatchCodec {
    byte[] encode(Patch patch);

    Patch decode(byte[] bytes);
}
