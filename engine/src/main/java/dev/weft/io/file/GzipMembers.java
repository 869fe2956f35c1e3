package dev.weft.io.file;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** A gzip stream that tells where it stopped. The JDK's ends quietly at a later member whose header is cut or damaged. */
final class GzipMembers extends GZIPInputStream {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int TRAILER_BYTES = 8;

    private long unreadAfterFill;

    /** @param packed must tell exactly how many bytes it has left */
    GzipMembers(InputStream packed) throws IOException {
        super(packed, BUFFER_BYTES);
    }

    @Override
    protected void fill() throws IOException {
        super.fill();
        unreadAfterFill = in.available();
    }

    /** At the end of the content: how many bytes follow the last whole member. */
    long leftOver() {
        return unreadAfterFill + inf.getRemaining() - TRAILER_BYTES;
    }
}
