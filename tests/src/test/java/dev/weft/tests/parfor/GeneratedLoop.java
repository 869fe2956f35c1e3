package dev.weft.tests.parfor;

import dev.weft.data.Value;
import dev.weft.loop.task.IterationRange;
import java.util.Map;

/**
 * A script around one generated {@code parfor}.
 *
 * @param code the whole script; its last line of output is its {@code checksum}
 * @param range the outer loop's
 * @param atEntry the scalars and shapes with which the outer loop starts
 */
record GeneratedLoop(Code code, Code checksum, IterationRange range, Map<String, Value> atEntry) {
    String text() {
        return code.text() + "print(as.double(" + checksum.text() + "))\n";
    }

    @Override
    public String toString() {
        return "\n" + text();
    }
}
