package dev.weft.cli;

import dev.weft.cli.option.ReportFile;
import dev.weft.cli.report.RunPage;
import dev.weft.exec.profile.Recording;
import dev.weft.runtime.Source;
import org.jspecify.annotations.Nullable;

/** What {@code --report} records of one run, and where its page goes. */
final class RunReport {
    final Recording recording = new Recording();
    private final ReportFile file;
    private final Source script;
    private final int threads;

    RunReport(ReportFile file, Source script, int threads) {
        this.file = file;
        this.script = script;
        this.threads = threads;
    }

    /** @param failure null if the run ended well */
    void write(@Nullable String failure) {
        file.write(RunPage.of(script, recording.finish(), threads, failure));
    }
}
