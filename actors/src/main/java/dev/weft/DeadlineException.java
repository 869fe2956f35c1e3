package dev.weft;

import java.time.Duration;

/** A job had not ended by its {@linkplain Work#deadline deadline}, and was stopped. */
public final class DeadlineException extends WeftException {
    private static final long serialVersionUID = 1;

    DeadlineException(Duration limit) {
        super("the job did not end within its deadline of " + limit.toMillis() + " ms", null);
    }
}
