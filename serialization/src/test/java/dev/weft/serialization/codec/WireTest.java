package dev.weft.serialization.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.Frame;
import dev.weft.data.IntValue;
import dev.weft.data.ListValue;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.loop.result.Patch;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.runtime.Span;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.serialization.Protocol;
import dev.weft.serialization.Wire;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class WireTest {
    private record Point(int x, @Nullable String label, double[] weights) {}

    private record Stranger() {}

    private static final Span SPAN = new Span(new Source("a.dml", "x = 1\ny = f(x)\n"), 2, 5, 4);

    private final Wire wire = new Wire();

    private <T> T send(Class<T> type, T message) {
        return wire.fromBytes(type, wire.toBytes(message));
    }

    private static ListValue everyKind() {
        SparseMatrix.Builder sparse = new SparseMatrix.Builder(300, 200, 0);
        sparse.add(0, 199, -0.0);
        sparse.add(7, 0, 2.5);
        sparse.add(7, 130, Double.NaN);
        Frame frame = new Frame(2, List.of("näme", "n"), List.of(ValueType.STRING, ValueType.INT));
        frame.set(0, 0, new StringValue("a"));
        frame.set(1, 1, new IntValue(Long.MIN_VALUE));
        return new ListValue(
                List.of(
                        sparse.build(),
                        frame,
                        DenseMatrix.allocate(0, 3),
                        ListValue.of(List.of(BooleanValue.TRUE, new DoubleValue(-0.0)))),
                List.of("s", "f", "e", "l"));
    }

    /** The keys of stored checkpoints hash spans. This one's digest is that of release 0.1.0. */
    @Test
    void aSpanKeepsItsDigestWhetherOrNotItIsInlined() {
        Span span = new Span(new Source("a.dml", "x = 1"), 1, 5, 1);
        assertThat(List.of(span, span.inlinedAt("f", SPAN)))
                .allSatisfy(one -> assertThat(wire.digest(one)).hasToString("636326ef57fd4003d5aa3c03128d15a4"));
    }

    /** Checkpoints hold them, and their keys hash them. The digest is that of release 0.1.0. */
    @Test
    void boxesKeepTheirBytes() {
        List<?> boxes =
                Arrays.asList(null, 7, -300, "é", 1.5f, true, (byte) -2, '€', (short) -3, Long.MIN_VALUE, -5L, 0.25);
        assertThat(wire.digest(boxes)).hasToString("e2e8a42eb04d70ea338c82e848589771");
        assertThat(wire.fromBytes(Object.class, wire.toBytes(boxes))).isEqualTo(boxes);
    }

    @Test
    void aMessageCannotNameAClass() throws IOException {
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        Framing.Out frames = new Framing.Out(message);
        // Kryo's own form of an unregistered class.
        frames.write("\1\0java.io.File".getBytes(StandardCharsets.US_ASCII));
        frames.end();
        assertThatThrownBy(() -> wire.readFrames(
                        Object.class, new ByteArrayInputStream(message.toByteArray()), message.size(), List.of(), null))
                .isInstanceOf(WireException.class)
                .hasMessageContaining("unregistered");
    }

    @Test
    void valuesKeepTheirKindsNamesAndCells() {
        ListValue back = send(ListValue.class, everyKind());
        assertThat(back.names()).containsExactly("s", "f", "e", "l");
        SparseMatrix sparse = (SparseMatrix) back.entries().get(0);
        assertThat(List.of(sparse.get(0, 199), sparse.get(7, 0), sparse.get(7, 130), sparse.get(299, 0)))
                .containsExactly(-0.0, 2.5, Double.NaN, 0.0);
        Frame frame = (Frame) back.entries().get(1);
        assertThat(frame.names()).containsExactly("näme", "n");
        assertThat(Arrays.asList(frame.get(0, 0), frame.get(1, 0), frame.get(1, 1)))
                .containsExactly(new StringValue("a"), null, new IntValue(Long.MIN_VALUE));
        assertThat(back.entries().get(2).describe()).isEqualTo("a 0 x 3 matrix");
        assertThat(back.entries().get(3)).isEqualTo(everyKind().entries().get(3));
    }

    @Test
    void anyStringSurvives() {
        Random random = new Random(1);
        List<String> texts = new ArrayList<>(List.of("", "\0", "\ud800", "a\udc00b", "é".repeat(70_000)));
        for (int i = 0; i < 200; i++) {
            texts.add(random.ints(random.nextInt(30), 0, 1 << (7 + i % 10))
                    .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                    .toString());
        }
        for (String text : texts) {
            assertThat(send(Scalar.class, new StringValue(text)).text()).isEqualTo(text);
        }
    }

    @Test
    void aViewTravelsAndHashesAsItsCellsDo() {
        double[] cells = new Random(2).doubles(300 * 301).toArray();
        cells[302] = Double.longBitsToDouble(0x7ff8_0000_0000_1234L);
        DenseMatrix whole = new DenseMatrix(300, 301, cells);
        for (Region region :
                List.of(new Region(1, 1, 299, 300), new Region(1, 1, 299, 1), new Region(1, 0, 250, 301))) {
            DenseMatrix view = whole.slice(region);
            assertThat(Arrays.stream(send(DenseMatrix.class, view).array())
                            .mapToLong(Double::doubleToRawLongBits)
                            .toArray())
                    .isEqualTo(Arrays.stream(view.copy().array())
                            .mapToLong(Double::doubleToRawLongBits)
                            .toArray());
            assertThat(wire.digest(view))
                    .isEqualTo(new Wire().digest(view.copy()))
                    .isNotEqualTo(wire.digest(whole));
        }
        assertThat(wire.digest(DenseMatrix.allocate(2, 3))).isNotEqualTo(wire.digest(DenseMatrix.allocate(3, 2)));
        assertThat(wire.digest(DenseMatrix.ofCell(0))).isNotEqualTo(wire.digest(DenseMatrix.ofCell(-0.0)));
    }

    @Test
    void aLargeMatrixPassesThroughASmallPipe() throws IOException {
        DenseMatrix large =
                new DenseMatrix(2000, 1000, new Random(3).doubles(2_000_000).toArray());
        PipedInputStream in = new PipedInputStream(1 << 18);
        PipedOutputStream out = new PipedOutputStream(in);
        CompletableFuture<Void> written = CompletableFuture.runAsync(() -> {
            try (out) {
                wire.write(large, out);
                wire.write("next", out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        assertThat(Arrays.equals(wire.read(DenseMatrix.class, in, 17_000_000).array(), large.array()))
                .isTrue();
        assertThat(wire.read(String.class, in, 100)).isEqualTo("next");
        written.join();
    }

    @Test
    void aPatchKeepsTheOrderOfItsWrites() {
        Patch patch = new Patch();
        IntStream.range(0, 40).forEach(i -> patch.addCell(i, 2 * i, i / 8.0));
        patch.addBlock(new Region(1, 2, 1, 1), new StringValue("block"));
        patch.addCell(Matrix.MAX_STORED - 1, 0, -0.0);
        assertThat(writes(send(Patch.class, patch))).isEqualTo(writes(patch)).hasSize(42);
    }

    private static List<String> writes(Patch patch) {
        List<String> writes = new ArrayList<>();
        patch.replay(new Patch.Receiver() {
            @Override
            public void cell(int row, int col, double value) {
                writes.add(row + " " + col + " " + value);
            }

            @Override
            public void block(Region region, Value value) {
                writes.add(region + " " + value.describe());
            }
        });
        return writes;
    }

    @Test
    void failuresComeBackAsTheyWereShown() {
        ScriptError error = new ScriptError("it broke", "mend it")
                .at(SPAN)
                .note("here", SPAN)
                .note("somehow", null);
        assertThat(send(ScriptError.class, error).render()).isEqualTo(error.render());
        for (ScriptError.Kind kind : ScriptError.Kind.values()) {
            assertThat(send(ScriptError.class, error.ofKind(kind)).kind()).isEqualTo(kind);
        }
        assertThat(send(Throwable.class, new Cancellation.Cancelled())).isInstanceOf(Cancellation.Cancelled.class);
        Exception other = new IllegalStateException("outer", new IOException("inner"));
        Throwable back = send(Throwable.class, other);
        assertThat(back).isInstanceOf(RemoteFailure.class).hasToString(other.toString());
        assertThat(back.getCause()).hasToString("java.io.IOException: inner");
        assertThat(back.getStackTrace()[0].getMethodName()).isEqualTo("failuresComeBackAsTheyWereShown");
    }

    @Test
    void onlyDeclaredClassesTravelWhateverElseIsDeclared() {
        Wire knowing = new Wire(registry -> registry.plain(Point.class));
        Wire knowingMore =
                new Wire(registry -> registry.plain(Stranger.class), registry -> registry.plain(Point.class));
        Point point = new Point(3, null, new double[] {1, 2});
        byte[] bytes = knowing.toBytes(point);
        assertThat(knowingMore.fromBytes(Point.class, bytes))
                .usingRecursiveComparison()
                .isEqualTo(point);
        assertThatThrownBy(() -> wire.fromBytes(Point.class, bytes))
                .isInstanceOf(WireException.class)
                .hasMessageContaining("unregistered");
        assertThatThrownBy(() -> knowing.toBytes(List.of(new Stranger())))
                .hasMessageContaining("WireTest$Stranger may not be sent");
        assertThatThrownBy(() -> knowing.fromBytes(Value.class, bytes))
                .hasMessageContaining("in place of a dev.weft.data.Value");
    }

    @Test
    void everyDamagedOrMissingByteIsNoticed() {
        byte[] bytes = wire.toBytes(everyKind());
        for (int at = 0; at < bytes.length; at++) {
            byte[] damaged = bytes.clone();
            damaged[at] ^= (byte) (1 << at % 8);
            byte[] cut = Arrays.copyOf(bytes, at);
            assertThatThrownBy(() -> wire.fromBytes(Value.class, damaged)).isInstanceOf(WireException.class);
            assertThatThrownBy(() -> wire.fromBytes(Value.class, cut)).hasMessageContaining("corrupt");
        }
    }

    @Test
    void wrongContentUnderARightChecksumAllocatesLittleAndFailsCleanly() throws IOException {
        ByteArrayOutputStream framed = new ByteArrayOutputStream();
        wire.writeFrames(
                List.of(everyKind(), DenseMatrix.allocate(3, 3), new long[2], Map.of("a", SPAN)), framed, List.of());
        byte[] content = new Framing.In(new ByteArrayInputStream(framed.toByteArray())).readAllBytes();
        int tooLong = 0;
        for (int at = 0; at < content.length; at++) {
            ByteArrayOutputStream message = new ByteArrayOutputStream();
            Framing.Out frames = new Framing.Out(message);
            frames.write(content, 0, at);
            // Two thousand million, wherever a length may stand.
            frames.write(new byte[] {-128, -88, -42, -71, 7});
            frames.write(content, at + 1, content.length - at - 1);
            frames.end();
            try {
                wire.readFrames(
                        List.class, new ByteArrayInputStream(message.toByteArray()), message.size(), List.of(), null);
            } catch (WireException e) {
                tooLong += String.valueOf(e.getMessage()).contains("more than fit") ? 1 : 0;
            }
        }
        assertThat(tooLong).isGreaterThan(10);
    }

    @Test
    void deepAndSharedListsNeitherOverflowNorExplode() {
        ListValue deep = ListValue.of(List.of());
        for (int depth = 0; depth < 20_000; depth++) {
            deep = ListValue.of(List.of(deep, deep));
        }
        assertThat(wire.digest(send(Value.class, deep))).isEqualTo(wire.digest(deep));
        for (int depth = 0; depth < Nesting.DEEPEST; depth++) {
            deep = ListValue.of(List.of(deep));
        }
        Value tooDeep = deep;
        assertThatThrownBy(() -> wire.toBytes(tooDeep)).hasMessageContaining("levels deep");
    }

    @Test
    void anotherVersionOrArithmeticIsNamed() {
        byte[] bytes = wire.toBytes("text");
        bytes[7] = 99;
        assertThatThrownBy(() -> wire.fromBytes(String.class, bytes)).hasMessageContaining("protocol version 99");
        Protocol own = Protocol.ofThisJvm();
        assertThat(own.objection(Protocol.ofThisJvm())).isNull();
        assertThat(own.objection(new Protocol(99, own.release(), own.arithmetic())))
                .contains("protocol version 99");
        assertThat(own.versionObjection(new Protocol(own.version(), "9.9.9", own.arithmetic())))
                .contains("Weft 9.9.9");
        assertThat(own.objection(new Protocol(own.version(), own.release(), own.arithmetic() + 1)))
                .contains("other bits");
    }

    @Test
    void aStreamsOwnFailureIsNotTakenForCorruption() {
        OutputStream broken = new OutputStream() {
            private int room = 20;

            @Override
            public void write(int value) throws IOException {
                if (room-- == 0) {
                    throw new IOException("full");
                }
            }
        };
        assertThatThrownBy(() -> wire.write(everyKind(), broken))
                .isInstanceOf(IOException.class)
                .hasMessage("full");
    }

    @Test
    void shapesAndRegionsTravelInLongs() {
        Shape tall = new Shape(5_000_000_000L, 3, 7);

        assertThat(send(Shape.class, tall)).isEqualTo(tall);
        assertThat(send(Region.class, tall.whole())).isEqualTo(tall.whole());
    }

    @Test
    void aValueThatTheHeapCannotHoldIsNoCorruptMessage() {
        Shape huge = new Shape(46_000, 46_000, Shape.DENSE);
        assumeThat(huge.bytes()).isGreaterThan((double) Runtime.getRuntime().maxMemory());
        Matrix endless = new ExternalMatrix(huge, region -> DenseMatrix.allocate(region.rows(), region.cols()));
        List<byte[]> start = new ArrayList<>();
        assertThatThrownBy(() -> Chunks.write(out -> wire.write(endless, out), 1 << 17, (chunk, last) -> {
                    start.add(chunk);
                    throw new IOException("enough");
                }))
                .hasMessage("enough");

        assertThatThrownBy(() -> wire.read(Value.class, Chunks.read(start.iterator())))
                .isInstanceOf(ScriptError.class)
                .hasMessageStartingWith("out of memory: a value of");
    }
}
