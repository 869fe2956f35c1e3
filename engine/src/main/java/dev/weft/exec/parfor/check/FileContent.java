package dev.weft.exec.parfor.check;

import dev.weft.exec.output.Staging;
import dev.weft.exec.step.Context;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file that an iteration wrote, and its sidecar, in a form that can travel. Chunks keep any one array small.
 *
 * @param name as the script gave it
 * @param target where the driver said that it belongs
 */
record FileContent(
        String name,
        String target,
        Span site,
        List<byte[]> data,
        @Nullable List<byte[]> sidecar) {
    private static final int CHUNK_BYTES = 1 << 18;

    /** Takes the content out of its staging folder. */
    static FileContent of(Staging.StagedFile file) {
        try {
            Path sidecar = Staging.sidecar(file.path());
            return new FileContent(
                    file.destination.name(),
                    file.target.toString(),
                    file.site,
                    chunks(file.path()),
                    Files.exists(sidecar) ? chunks(sidecar) : null);
        } catch (IOException e) {
            throw Staging.cannotWrite(file.destination.name(), e).at(file.site);
        } finally {
            file.discard();
        }
    }

    private static List<byte[]> chunks(Path file) throws IOException {
        List<byte[]> chunks = new ArrayList<>();
        try (InputStream in = Files.newInputStream(file)) {
            for (byte[] chunk = in.readNBytes(CHUNK_BYTES); chunk.length > 0; chunk = in.readNBytes(CHUNK_BYTES)) {
                chunks.add(chunk);
            }
        }
        return chunks;
    }

    long bytes() {
        return data.stream().mapToLong(chunk -> chunk.length).sum();
    }

    /** Stages it again, for the caller. The name is resolved and checked anew, as it comes from elsewhere. */
    Staging.StagedFile stage(Context caller) {
        try {
            return caller.stage(name, site, path -> {
                write(data, path);
                if (sidecar != null) {
                    write(sidecar, Staging.sidecar(path));
                }
            });
        } catch (ScriptError e) {
            throw e.at(site);
        }
    }

    private void write(List<byte[]> chunks, Path file) {
        try (OutputStream out = Files.newOutputStream(file)) {
            for (byte[] chunk : chunks) {
                out.write(chunk);
            }
        } catch (IOException e) {
            throw Staging.cannotWrite(name, e);
        }
    }
}
