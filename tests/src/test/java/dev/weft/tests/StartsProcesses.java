package dev.weft.tests;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Ends the processes that a test has started, and theirs, however the test ends. It runs on a thread of its own, since a
 * timeout cannot interrupt a read from a process. Such tests must not run beside others that start processes.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@ExtendWith(StartsProcesses.Cleanup.class)
public @interface StartsProcesses {
    final class Cleanup implements AfterEachCallback {
        static {
            Runtime.getRuntime().addShutdownHook(new Thread(Cleanup::endProcesses));
        }

        @Override
        public void afterEach(ExtensionContext context) {
            endProcesses();
        }

        static void endProcesses() {
            List<ProcessHandle> children = ProcessHandle.current().children().toList();
            // The list comes first, as a process whose parent has ended is no descendant any more.
            ProcessHandle.current().descendants().toList().forEach(ProcessHandle::destroyForcibly);
            children.forEach(child -> child.onExit().join());
        }
    }
}
