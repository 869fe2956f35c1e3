package dev.weft.cli;

import dev.weft.Partitioner;
import dev.weft.cli.option.ReportFile;
import dev.weft.cli.option.SimulateOptions;
import dev.weft.cli.report.SimulationPage;
import dev.weft.data.matrix.Matrix;
import dev.weft.runtime.Figures;
import dev.weft.testkit.Simulation;
import dev.weft.testkit.SimulationResult;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code weft simulate}: one simulation for each partitioner, as a table. */
record SimulateCommand(SimulateOptions options, Consumer<String> out) {
    private static final int DEFAULT_TASKS_PER_WORKER = 100;
    private static final String ROW = "%-15s %12s %9s %12s %10s %7s %11s";

    void run() {
        try {
            if (options.has("--costs")) {
                compareOnFile();
            } else {
                compareOnProfile();
            }
        } catch (IllegalArgumentException e) {
            // A simulation refuses what is out of its range.
            throw options.misuse(String.valueOf(e.getMessage()));
        }
    }

    private void compareOnProfile() {
        if (options.has("--unit")) {
            throw options.misuse("--unit needs --costs");
        }
        long iterations = options.whole("--iterations", 100_000, 1, Simulation.MOST_ITERATIONS);
        Duration mean = options.time("--mean", options.text("--mean", "10ms"));
        compare(Simulation.of(iterations).cost(options.profile(), mean), iterations);
    }

    private void compareOnFile() {
        for (String other : List.of("--iterations", "--profile", "--mean")) {
            if (options.has(other)) {
                throw options.misuse("--costs and " + other + " cannot be given together");
            }
        }
        long unit = options.unit().toNanos();
        Matrix costs = CostFile.read(options.workingDirectory, options.text("--costs", ""));
        compare(
                Simulation.of(costs.rows()).cost(i -> Duration.ofNanos(Math.round(costs.get((int) i, 0) * unit))),
                costs.rows());
    }

    private void compare(Simulation simulation, long iterations) {
        long workers = options.whole("--workers", 8, 1, Simulation.MOST_WORKERS);
        long usualSize = Math.max(1, iterations / (workers * DEFAULT_TASKS_PER_WORKER));
        long taskSize = options.whole("--task-size", usualSize, 1, Simulation.MOST_ITERATIONS);
        simulation.workers((int) workers).seed(options.whole("--seed", 0, Long.MIN_VALUE, Long.MAX_VALUE));
        if (options.has("--sum")) {
            simulation.sum(iteration -> 1);
        }
        options.afflict(simulation);

        ReportFile report = options.report();
        SimulationPage page = report == null ? null : new SimulationPage();
        SimulationResult byDefault = simulation.run();
        out.accept("iterations: " + iterations + ", workers: " + workers + ", task size: " + taskSize
                + ", ideal makespan: " + show(byDefault.idealMakespan()));
        out.accept("");
        out.accept(Figures.format(
                ROW, "partitioner", "makespan", "vs ideal", "utilisation", "tasks", "reruns", "duplicates"));
        show("default", byDefault, page);
        for (Partitioner partitioner : Partitioner.values()) {
            show(
                    partitioner.name(),
                    simulation.partitioner(partitioner, taskSize).run(),
                    page);
        }
        if (report != null && page != null) {
            report.write(page.html(iterations, workers));
        }
    }

    private void show(String partitioner, SimulationResult result, @Nullable SimulationPage page) {
        out.accept(row(partitioner, result));
        if (page != null) {
            page.add(partitioner, result);
        }
    }

    private static String row(String name, SimulationResult result) {
        if (result.failure().isPresent()) {
            return "%-15s failed after %s: %s"
                    .formatted(
                            name,
                            show(result.makespan()),
                            result.failure().get().cause().getMessage());
        }
        double ideal = (double) result.idealMakespan().toNanos();
        return Figures.format(
                ROW,
                name,
                show(result.makespan()),
                ideal == 0 ? "-" : Figures.format("%.3fx", result.makespan().toNanos() / ideal),
                Figures.format("%.1f%%", 100 * result.utilisation()),
                result.tasks(),
                result.reruns(),
                result.duplicates());
    }

    private static String show(Duration time) {
        double millis = time.toNanos() / 1e6;
        return millis < 1000 ? Figures.format("%.3f ms", millis) : Figures.format("%.3f s", millis / 1000);
    }
}
