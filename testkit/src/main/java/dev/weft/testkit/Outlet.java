package dev.weft.testkit;

import java.util.function.Consumer;
import org.apache.pekko.actor.ActorPath;
import org.apache.pekko.actor.typed.ActorRef;

/**
 * An address that hands each message to the simulation as it is sent. With a test inbox for each, all of a thousand
 * workers would have to be polled after every step.
 */
final class Outlet<T> implements ActorRef<T> {
    private static final long serialVersionUID = 1;

    private final ActorPath path;
    private final transient Consumer<T> receiver;

    Outlet(ActorPath path, Consumer<T> receiver) {
        this.path = path;
        this.receiver = receiver;
    }

    @Override
    public void tell(T message) {
        receiver.accept(message);
    }

    @Override
    public ActorPath path() {
        return path;
    }

    @Override
    public <U extends T> ActorRef<U> narrow() {
        return unsafeUpcast();
    }

    @Override
    @SuppressWarnings("unchecked")
    public <U> ActorRef<U> unsafeUpcast() {
        return (ActorRef<U>) this;
    }

    @Override
    public int compareTo(ActorRef<?> other) {
        return path.compareTo(other.path());
    }
}
