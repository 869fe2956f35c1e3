package dev.weft.bench;

import dev.weft.PreparedScript;
import dev.weft.Weft;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** Times scripts as commands, and then in one embedded engine that has none of the launcher's options. */
public final class WarmScripts {
    private static final int RUNS = 3;

    private WarmScripts() {}

    /** Takes the scripts' files, which share a folder. */
    public static void main(String[] files) throws IOException, InterruptedException {
        System.out.println("script                  command   first    warm  warm / command");
        Path folder = Path.of(files[0]).toAbsolutePath().resolveSibling(".").normalize();
        try (Weft weft = Weft.builder().allowRead(folder).build()) {
            for (String file : files) {
                double command = Math.min(asCommand(file), asCommand(file));
                PreparedScript script =
                        weft.script(Path.of(file).toAbsolutePath()).prepare();
                double[] seconds = new double[RUNS];
                for (int run = 0; run < RUNS; run++) {
                    long started = System.nanoTime();
                    weft.run(script.work().printTo(line -> {}));
                    seconds[run] = (System.nanoTime() - started) / 1e9;
                }
                double warm = seconds[RUNS - 1];
                System.out.printf(
                        Locale.ROOT,
                        "%-23s %7.2f %7.2f %7.2f %15.2f%n",
                        Path.of(file).getFileName(),
                        command,
                        seconds[0],
                        warm,
                        warm / command);
            }
        }
    }

    private static double asCommand(String file) throws IOException, InterruptedException {
        long started = System.nanoTime();
        Process process = new ProcessBuilder("./weft", "run", file)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        if (process.waitFor() != 0) {
            throw new IOException(file + " has failed");
        }
        return (System.nanoTime() - started) / 1e9;
    }
}
