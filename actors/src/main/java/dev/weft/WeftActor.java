package dev.weft;

import static java.util.Objects.requireNonNull;

import dev.weft.internal.job.JobContext;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.Signal;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.pattern.StatusReply;
import org.jspecify.annotations.Nullable;

/**
 * An engine as an actor, for hosts that are actors. Spawn {@link #create} in any actor system, and tell or
 * {@code askWithStatus} it. A job is cancelled when whoever is to get its reply stops, as after an ask has timed out, and
 * when this actor does.
 */
public final class WeftActor {
    /** What the actor takes. */
    public sealed interface Command {}

    /**
     * Runs work, with the class loader and the MDC of the thread that makes this message.
     *
     * @param work what to run
     * @param replyTo gets one reply: the result, or as its error what {@link Weft#run} would throw
     * @param <R> the result
     */
    public record Submit<R extends @Nullable Object>(Work<R> work, ActorRef<StatusReply<R>> replyTo)
            implements Command {
        /** Takes note of this thread's context. */
        public Submit {
            Supplier<AutoCloseable> caller = JobContext.ofThisThread();
            work = work.with(options -> options.caller = caller);
        }
    }

    /**
     * Cancels jobs, which then reply with a {@link CancellationException}.
     *
     * @param replyTo that of the jobs to cancel
     */
    public record Cancel(ActorRef<?> replyTo) implements Command {}

    private record Ended(ActorRef<?> replyTo, Job<?> job) implements Command {}

    private final Weft weft;
    private final ActorContext<Command> context;
    private final Map<ActorRef<?>, Set<Job<?>>> jobs = new HashMap<>();

    private WeftActor(Weft weft, ActorContext<Command> context) {
        this.weft = weft;
        this.context = context;
    }

    /** The behaviour of an actor that submits to this engine. It does not close the engine. */
    public static Behavior<Command> create(Weft weft) {
        return Behaviors.setup(context -> {
            WeftActor actor = new WeftActor(weft, context);
            return Behaviors.receive(
                    (unused, command) -> actor.onCommand(command), (unused, signal) -> actor.onSignal(signal));
        });
    }

    private Behavior<Command> onCommand(Command command) {
        if (command instanceof Submit<?> submit) {
            onSubmit(submit);
        } else if (command instanceof Cancel cancel) {
            jobs.getOrDefault(cancel.replyTo(), Set.of()).forEach(Job::cancel);
        } else if (command instanceof Ended ended) {
            Set<Job<?>> left = requireNonNull(jobs.get(ended.replyTo()));
            left.remove(ended.job());
            if (left.isEmpty()) {
                jobs.remove(ended.replyTo());
                context.unwatch(ended.replyTo());
            }
        }
        return Behaviors.same();
    }

    private <R extends @Nullable Object> void onSubmit(Submit<R> submit) {
        ActorRef<StatusReply<R>> replyTo = submit.replyTo();
        Job<R> job;
        try {
            job = weft.submit(submit.work());
        } catch (RuntimeException e) {
            replyTo.tell(StatusReply.error(e));
            return;
        }
        jobs.computeIfAbsent(replyTo, unused -> new HashSet<>()).add(job);
        context.watchWith(replyTo, new Cancel(replyTo));
        ActorRef<Command> self = context.getSelf();
        job.result().whenComplete((result, failure) -> {
            replyTo.tell(failure == null ? StatusReply.success(result) : StatusReply.error(failure));
            self.tell(new Ended(replyTo, job));
        });
    }

    private Behavior<Command> onSignal(Signal signal) {
        if (signal instanceof PostStop) {
            jobs.values().forEach(ofOne -> ofOne.forEach(Job::cancel));
        }
        return Behaviors.same();
    }
}
