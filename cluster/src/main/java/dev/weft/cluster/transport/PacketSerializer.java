package dev.weft.cluster.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.actors.remote.Link;
import dev.weft.serialization.Protocol;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.AddressFromURIString;
import org.apache.pekko.serialization.ByteBufferSerializer;
import org.apache.pekko.serialization.SerializerWithStringManifest;

/** The envelope around the bytes of the {@code serialization} module. Pekko makes it by reflection. */
public final class PacketSerializer extends SerializerWithStringManifest implements ByteBufferSerializer {
    private static final int IDENTIFIER = 0x57454654;
    private static final int MOST_HEADER_BYTES = 1024;

    @Override
    public int identifier() {
        return IDENTIFIER;
    }

    @Override
    public String manifest(Object packet) {
        return "";
    }

    @Override
    public void toBinary(Object message, ByteBuffer out) {
        Packet packet = (Packet) message;
        out.order(ByteOrder.LITTLE_ENDIAN);
        out.putInt(packet.version()).put((byte) packet.kind().ordinal()).putLong(packet.session());
        putBytes(out, packet.sender().toString().getBytes(UTF_8));
        putBytes(out, packet.greeting());
        Link.Frame<Chunk> frame = packet.frame();
        if (frame != null) {
            out.putLong(frame.number()).putLong(frame.received());
            Chunk chunk = frame.message();
            if (chunk != null) {
                putBytes(out.putLong(chunk.stream()).put((byte) chunk.ending().ordinal()), chunk.bytes());
            }
        }
    }

    @Override
    public Object fromBinary(ByteBuffer in, String manifest) {
        in.order(ByteOrder.LITTLE_ENDIAN);
        int version = in.getInt();
        Packet.Kind kind = Packet.Kind.values()[in.get()];
        long session = in.getLong();
        Address sender = AddressFromURIString.parse(new String(getBytes(in), UTF_8));
        if (version != Protocol.VERSION) {
            return new Packet(version, kind, session, sender, new byte[0], null);
        }
        return new Packet(
                version, kind, session, sender, getBytes(in), kind == Packet.Kind.FRAME ? getFrame(in) : null);
    }

    private static Link.Frame<Chunk> getFrame(ByteBuffer in) {
        long number = in.getLong();
        long received = in.getLong();
        Chunk chunk = in.hasRemaining() ? new Chunk(in.getLong(), Chunk.Ending.values()[in.get()], getBytes(in)) : null;
        return new Link.Frame<>(number, chunk, received);
    }

    private static void putBytes(ByteBuffer out, byte[] bytes) {
        out.putInt(bytes.length).put(bytes);
    }

    private static byte[] getBytes(ByteBuffer in) {
        byte[] bytes = new byte[Objects.checkIndex(in.getInt(), in.remaining() + 1)];
        in.get(bytes);
        return bytes;
    }

    @Override
    public byte[] toBinary(Object packet) {
        ByteBuffer out = ByteBuffer.allocate(MOST_HEADER_BYTES + Chunk.MOST_BYTES);
        toBinary(packet, out);
        return Arrays.copyOf(out.array(), out.position());
    }

    @Override
    public Object fromBinary(byte[] bytes, String manifest) {
        return fromBinary(ByteBuffer.wrap(bytes), manifest);
    }
}
