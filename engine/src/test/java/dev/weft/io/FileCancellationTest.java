package dev.weft.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.data.matrix.Matrix;
import dev.weft.io.csv.CsvRows;
import dev.weft.io.file.DataPath;
import dev.weft.io.folder.Parts;
import dev.weft.io.format.Formats;
import dev.weft.io.format.Writing;
import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Option;
import dev.weft.runtime.Folders;
import dev.weft.runtime.threads.Cancellation;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileCancellationTest extends FileFixture {
    @ParameterizedTest
    @CsvSource({"m,csv", "m,text", "m,mm", "m,libsvm", "m,binary", "m.gz,csv"})
    void aCancelledWriteLeavesTheOldFile(String name, String format) throws IOException {
        Matrix old = random(30, 20, 1, 1);
        write(old, name, "format=" + format);
        cancellation().cancel();
        assertThatThrownBy(() -> write(random(30, 20, 1, 2), name, "format=" + format))
                .isInstanceOf(Cancellation.Cancelled.class);
        assertThatThrownBy(() -> read(name, "")).isInstanceOf(Cancellation.Cancelled.class);
        script.workspace().watch(new Cancellation());
        assertThat(Parts.entries(folder)).hasSize(format.equals("mm") ? 1 : 2);
        assertSameBits(read(name, ""), old);
    }

    @Test
    void aReaderStopsWithinItsChunk() throws IOException {
        save("m", "a,b\n".repeat(100_000));
        Cancellation cancellation = cancellation();
        try (Parts parts = new Parts(new DataPath("m", folder.resolve("m"), Folders.ALL), script.workspace())) {
            CsvRows rows = new CsvRows(parts.text(new FileOptions()).parts().get(0), ",");
            assertThat(rows.next()).isTrue();
            cancellation.cancel();
            assertThatThrownBy(() -> {
                        for (int i = 0; i < 50_000; i++) {
                            rows.next();
                        }
                    })
                    .isInstanceOf(Cancellation.Cancelled.class);
        }
    }

    @Test
    void aWriterStopsAfterThePieceThatIsGoingOut() {
        Cancellation cancellation = cancellation();
        AtomicInteger pieces = new AtomicInteger();
        OutputStream out = new OutputStream() {
            @Override
            public void write(int value) {
                throw new UnsupportedOperationException();
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                pieces.incrementAndGet();
                cancellation.cancel();
            }
        };
        assertThatThrownBy(() -> Formats.named("csv")
                        .write(
                                Matrix.zeros(100_000, 100_000),
                                new Writing(out, new FileOptions(), new EnumMap<>(Option.class), script.workspace())))
                .isInstanceOf(Cancellation.Cancelled.class);
        assertThat(pieces).hasValue(1);
    }

    private Cancellation cancellation() {
        Cancellation cancellation = new Cancellation();
        script.workspace().watch(cancellation);
        return cancellation;
    }
}
