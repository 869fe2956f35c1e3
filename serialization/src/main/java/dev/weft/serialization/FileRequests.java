package dev.weft.serialization;

import dev.weft.io.folder.FileSet;
import dev.weft.loop.remote.DriverFiles;
import dev.weft.loop.remote.WireTypes;
import dev.weft.runtime.ScriptError;
import dev.weft.serialization.codec.Framing;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** {@link DriverFiles} across a transport that can send a small request and stream back a reply of any length. A worker has this end. */
public record FileRequests(Wire wire, Channel channel) implements DriverFiles {
    /** The worker's end of the transport. */
    public interface Channel {
        /** Returns what {@link #answer} writes for the request. The caller closes it. */
        InputStream ask(byte[] request) throws IOException;
    }

    private record Request(String path, boolean writes) {}

    private sealed interface Reply {}

    /** The file's content follows, in frames. */
    private record File(FileSet.Kind kind, String name) implements Reply {}

    private record Done(String resolved) implements Reply {}

    private record Refused(ScriptError error) implements Reply {}

    static final WireTypes WIRE_TYPES = registry -> {
        registry.plain(Request.class);
        registry.plain(Reply.class);
    };

    /** A refusal may quote a path of any length. */
    private static final long MOST_REPLY_BYTES = 1 << 24;

    /** On the driver. It blocks while it reads. */
    public static void answer(Wire wire, DriverFiles files, byte[] request, OutputStream reply) throws IOException {
        Request asked = wire.fromBytes(Request.class, request);
        Reply last;
        try {
            last = new Done(
                    asked.writes()
                            ? files.checkWrite(asked.path())
                            : files.read(asked.path(), (kind, name, content) -> {
                                wire.write(new File(kind, name), reply);
                                Framing.Out frames = new Framing.Out(reply);
                                try {
                                    content.transferTo(frames);
                                } finally {
                                    frames.end();
                                }
                            }));
        } catch (ScriptError e) {
            last = new Refused(e);
        }
        wire.write(last, reply);
    }

    @Override
    public String read(String path, FileSet.Receiver receiver) throws IOException {
        return ask(new Request(path, false), receiver);
    }

    @Override
    public String checkWrite(String path) throws IOException {
        return ask(new Request(path, true), (kind, name, content) -> {});
    }

    private String ask(Request request, FileSet.Receiver receiver) throws IOException {
        try (InputStream in = channel.ask(wire.toBytes(request))) {
            Reply reply = wire.read(Reply.class, in, MOST_REPLY_BYTES);
            while (reply instanceof File file) {
                Framing.In content = new Framing.In(in);
                receiver.file(file.kind(), file.name(), content);
                content.skipRest();
                reply = wire.read(Reply.class, in, MOST_REPLY_BYTES);
            }
            if (reply instanceof Refused refused) {
                throw refused.error();
            }
            return ((Done) reply).resolved();
        }
    }
}
