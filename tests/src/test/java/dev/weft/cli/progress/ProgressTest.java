package dev.weft.cli.progress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.runtime.Source;
import dev.weft.runtime.Span;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private static final long SECOND = 1_000_000_000;

    private final ByteArrayOutputStream terminal = new ByteArrayOutputStream();
    private final StatusLine line = new StatusLine(terminal);
    private final AtomicLong now = new AtomicLong();
    private final ProgressWatch watch = new ProgressWatch(new StatusLine(OutputStream.nullOutputStream()), now::get);

    @AfterEach
    void stopPainting() {
        watch.close();
    }

    private static Span at(String file, int line) {
        return new Span(new Source(file, ""), line, 1, 1);
    }

    /** What a terminal shows after all that it got. */
    private String screen() {
        return terminal.toString(UTF_8).replaceAll("\033\\[\\?7[lh]", "").replaceAll("[^\n]*\r\033\\[K", "");
    }

    @Test
    void theRateLeavesOutTheSetUpAndWhatAnEarlierRunDid() {
        watch.began(at("some/where/a\033.dml", 7));
        watch.entered(10_000);
        watch.advanced(4000);
        now.set(SECOND - 1);
        assertThat(watch.text()).isEmpty();
        now.set(5 * SECOND);
        assertThat(watch.text()).isEqualTo("parfor a?.dml:7 [####------] 4,000/10,000  setting up for 5 s");

        watch.staffed(3);
        watch.advanced(1000);
        now.set(25 * SECOND);
        assertThat(watch.text())
                .isEqualTo("parfor a?.dml:7 [#####-----] 5,000/10,000  50.0/s  1 min 40 s left  3 workers");
        watch.ended();
        assertThat(watch.text()).isEmpty();
    }

    @Test
    void aLongForShowsUnlessTheParforInItIsLongToo() {
        watch.beganSerial(at("a.dml", 1), 10, () -> 2);
        now.set(8 * SECOND);
        watch.began(at("a.dml", 2));
        watch.entered(4);
        watch.staffed(1);
        assertThat(watch.text()).isEqualTo("for a.dml:1 [##--------] 2/10  4.00 s each  32 s left");
        now.set(10 * SECOND);
        assertThat(watch.text()).isEqualTo("(3/10) parfor a.dml:2 [----------] 0/4  for 2 s  1 worker");
    }

    @Test
    void theLineMakesWayForOutputEvenForHalfALine() throws IOException {
        OutputStream out = line.around(terminal);
        line.show("first");
        out.write("one\n".getBytes(UTF_8));
        assertThat(screen()).isEqualTo("one\nfirst");
        out.write("tw".getBytes(UTF_8));
        line.show("second");
        assertThat(screen()).isEqualTo("one\ntw");
        out.write("o\n".getBytes(UTF_8));
        assertThat(screen()).isEqualTo("one\ntwo\nsecond");
        line.close();
        line.show("late");
        assertThat(screen()).isEqualTo("one\ntwo\n");
    }
}
