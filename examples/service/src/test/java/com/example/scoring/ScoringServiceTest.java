package com.example.scoring;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.weft.DmlMatrix;
import dev.weft.Job;
import dev.weft.Loop;
import dev.weft.Weft;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ScoringServiceTest {
    private static final Duration AMPLE = Duration.ofMinutes(1);

    private final Weft weft =
            Weft.builder().threads(2).maxRunningJobs(1).maxQueuedJobs(1).build();
    private final Scorer scorer = new Scorer(weft, DmlMatrix.wrap(4, 2, new double[] {0, 0, 3, 4, 6, 8, 30, 40}));

    @AfterEach
    void close() {
        weft.close();
    }

    private String post(String body, Duration deadline) throws Exception {
        try (ScoringService service = new ScoringService(new InetSocketAddress("127.0.0.1", 0), scorer, deadline)) {
            URI uri = URI.create("http://127.0.0.1:" + service.address().getPort() + "/score");
            HttpRequest request = HttpRequest.newBuilder(uri)
                    .POST(HttpRequest.BodyPublishers.ofString(body))
                    .build();
            HttpResponse<String> response =
                    HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
            return response.statusCode() + " " + response.body();
        }
    }

    private Job<?> occupyTheEngine() {
        return weft.submit(Loop.range(0, 1).forEach(i -> new CountDownLatch(1).await()));
    }

    @Test
    void scoresEachRowInOrder() throws Exception {
        assertEquals("200 " + "5.0\n10.0\n".repeat(500), post("0,0\r\n-3, -4\n".repeat(500), AMPLE));
    }

    @Test
    void namesTheFirstMalformedLine() throws Exception {
        assertEquals("400 line 2: expected 2 finite numbers\n", post("1,2\n1,2,3\nx,y", AMPLE));
        assertEquals("400 send at least one row\n", post("", AMPLE));
    }

    @Test
    void givesUpAtTheDeadline() throws Exception {
        occupyTheEngine();

        assertEquals("504 out of time; send fewer rows\n", post("0,0", Duration.ofMillis(20)));
    }

    @Test
    void refusesARequestWhileTheQueueIsFull() throws Exception {
        Job<?> running = occupyTheEngine();
        Job<?> queued = occupyTheEngine();

        assertEquals("503 too busy; try again later\n", post("0,0", AMPLE));

        queued.cancel();
        running.cancel();
        assertThrows(CancellationException.class, running::join);
        assertEquals("200 5.0\n", post("0,0", AMPLE));
    }
}
