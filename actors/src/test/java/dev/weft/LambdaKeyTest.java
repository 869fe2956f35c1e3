package dev.weft;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LambdaKeyTest {
    /** Release 0.1.0 wrote the journal for this very loop, with a rate of 1. */
    @Test
    void workWhoseBodyIsUnknownIsKeptButNotUsedAndThatIsSaid(@TempDir Path folder) throws IOException {
        byte[] stored;
        try (InputStream in = requireNonNull(getClass().getResourceAsStream("sum-0.1.0.journal"))) {
            stored = in.readAllBytes();
        }
        Path journal = Files.write(folder.resolve("weft.journal"), stored);
        List<String> warnings = new CopyOnWriteArrayList<>();
        Logger log = Logger.getLogger(Weft.class.getName());
        log.setFilter(entry -> !(entry.getLevel().equals(Level.WARNING) && warnings.add(entry.getMessage())));
        double rate = Math.sqrt(4);

        try (Weft weft = Weft.builder().threads(1).build()) {
            assertThat(weft.run(Loop.range(0, 100).sum(i -> rate * i).checkpoint(folder, "1")))
                    .isEqualTo(9900);
        } finally {
            log.setFilter(null);
        }

        assertThat(warnings).singleElement().asString().contains(folder.toString(), "0.1.0", "not used");
        assertThat(Files.readAllBytes(journal)).startsWith(stored);
    }
}
