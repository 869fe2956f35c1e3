package com.example.scoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.weft.DeadlineException;
import dev.weft.DmlMatrix;
import dev.weft.IterationException;
import dev.weft.Weft;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** Answers {@code POST /score}, whose body has a row of numbers on each line. No thread waits while a job runs. */
public final class ScoringService implements AutoCloseable {
    private record Reply(int status, String text) {}

    private static final System.Logger LOG = System.getLogger(ScoringService.class.getName());
    private static final int MOST_BYTES = 1 << 20;

    private final ExecutorService readers = Executors.newFixedThreadPool(8);
    private final HttpServer server;
    private final Scorer scorer;
    private final Duration deadline;

    ScoringService(InetSocketAddress address, Scorer scorer, Duration deadline) throws IOException {
        this.scorer = scorer;
        this.deadline = deadline;
        this.server = HttpServer.create(address, 0);
        server.createContext("/score", this::handle);
        server.setExecutor(readers);
        server.start();
    }

    /** Takes a port and an address, both optional. */
    public static void main(String[] args) throws IOException {
        // Seconds; without it, a few clients that stall would hold all the readers.
        System.setProperty("sun.net.httpserver.maxReqTime", "10");
        int port = args.length > 0 ? Integer.parseInt(args[0]) : 8080;
        InetAddress host = args.length > 1 ? InetAddress.getByName(args[1]) : InetAddress.getLoopbackAddress();
        double[] cells =
                DoubleStream.generate(new Random(1)::nextGaussian).limit(40_000).toArray();

        Weft weft = Weft.builder().maxQueuedJobs(64).build();
        Scorer scorer = new Scorer(weft, DmlMatrix.wrap(10_000, 4, cells));
        ScoringService service = new ScoringService(new InetSocketAddress(host, port), scorer, Duration.ofSeconds(2));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            service.close();
            weft.close();
        }));
        LOG.log(Level.INFO, "Listening on " + service.address());
    }

    InetSocketAddress address() {
        return server.getAddress();
    }

    private void handle(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(MOST_BYTES + 1);
        List<String> lines = new String(body, UTF_8).lines().toList();
        if (!exchange.getRequestMethod().equals("POST")) {
            exchange.getResponseHeaders().set("Allow", "POST");
            send(exchange, new Reply(405, "POST a row of numbers on each line"));
        } else if (body.length > MOST_BYTES) {
            send(exchange, new Reply(413, "send at most " + MOST_BYTES + " bytes at a time"));
        } else if (lines.isEmpty()) {
            send(exchange, new Reply(400, "send at least one row"));
        } else {
            try {
                scorer.score(lines, deadline)
                        .handle((scores, failure) -> failure == null ? replyWith(scores) : replyTo(failure))
                        .thenAccept(reply -> send(exchange, reply));
            } catch (RejectedExecutionException full) {
                send(exchange, replyTo(full));
            }
        }
    }

    private static Reply replyWith(double[] scores) {
        return new Reply(200, Arrays.stream(scores).mapToObj(Double::toString).collect(Collectors.joining("\n")));
    }

    private static Reply replyTo(Throwable thrown) {
        Throwable failure = thrown instanceof CompletionException ? thrown.getCause() : thrown;
        if (failure instanceof IterationException row && row.getCause() instanceof IllegalArgumentException cause) {
            return new Reply(400, "line " + (row.index() + 1) + ": " + cause.getMessage());
        }
        if (failure instanceof RejectedExecutionException) {
            return new Reply(503, "too busy; try again later");
        }
        if (failure instanceof DeadlineException) {
            return new Reply(504, "out of time; send fewer rows");
        }
        LOG.log(Level.ERROR, "Scoring failed", failure);
        return new Reply(500, "scoring failed");
    }

    private static void send(HttpExchange exchange, Reply reply) {
        byte[] body = (reply.text() + "\n").getBytes(UTF_8);
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
            exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
            exchange.sendResponseHeaders(reply.status(), body.length);
            exchange.getResponseBody().write(body);
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "The client has gone", e);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        readers.shutdown();
    }
}
