package dev.weft.bench;

import dev.weft.DmlMatrix;
import dev.weft.Job;
import dev.weft.Loop;
import dev.weft.Weft;
import dev.weft.Work;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;

/** Prints how long jobs of several kinds take from {@link Job#cancel} to their end. The first, cold, run counts too. */
public final class CancelTimes {
    private static final int RUNS = 9;
    private static final int RUNNING_MILLIS = 150;

    private CancelTimes() {}

    public static void main(String[] args) throws InterruptedException {
        System.out.println("job                  median ms   worst ms");
        try (Weft weft = Weft.create()) {
            Map<String, Work<?>> jobs = new LinkedHashMap<>();
            jobs.put("compiled script", script(weft, "x = 0\nwhile (TRUE) { x = x + sqrt(x + 1) }"));
            jobs.put("interpreted script", script(weft, "x = list(1)\nwhile (TRUE) { x = list(length(x) + 1) }"));
            jobs.put(
                    "endless parfor",
                    script(weft, "x = 0\nparfor (i in 1:8) { y = i\n while (y > 0) { y = y + 1 }\n x += y }"));
            jobs.put(
                    "large product",
                    weft.script("x = X %*% Y")
                            .inputs("X", "Y")
                            .outputs("x")
                            .prepare()
                            .work()
                            .with("X", square(1))
                            .with("Y", square(2)));
            jobs.put("blocked lambda", Loop.range(0, 100).forEach(i -> Thread.sleep(60_000)));
            jobs.put("busy lambda", Loop.range(0, 2_000_000_000).sum(Math::sin));
            for (Map.Entry<String, Work<?>> job : jobs.entrySet()) {
                double[] millis = new double[RUNS];
                for (int run = 0; run < RUNS; run++) {
                    millis[run] = cancel(weft.submit(job.getValue()), RUNNING_MILLIS + 7 * run);
                }
                Arrays.sort(millis);
                System.out.printf(
                        Locale.ROOT, "%-20s %9.1f %10.1f%n", job.getKey(), millis[RUNS / 2], millis[RUNS - 1]);
            }
        }
    }

    private static Work<?> script(Weft weft, String text) {
        return weft.script(text).outputs("x").prepare().work();
    }

    private static DmlMatrix square(long seed) {
        return DmlMatrix.wrap(
                4000, 4000, new SplittableRandom(seed).doubles(4000 * 4000).toArray());
    }

    private static double cancel(Job<?> job, int afterMillis) throws InterruptedException {
        Thread.sleep(afterMillis);
        long started = System.nanoTime();
        job.cancel();
        try {
            job.join();
        } catch (CancellationException expected) {
            return (System.nanoTime() - started) / 1e6;
        }
        throw new IllegalStateException("the job ended before it was cancelled");
    }
}
