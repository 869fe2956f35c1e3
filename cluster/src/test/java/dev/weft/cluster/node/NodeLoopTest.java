package dev.weft.cluster.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actors.Worker;
import dev.weft.cluster.transport.Channel;
import dev.weft.cluster.transport.Message;
import dev.weft.cluster.transport.Patience;
import dev.weft.data.IntValue;
import dev.weft.loop.task.Task;
import dev.weft.serialization.Wire;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class NodeLoopTest {
    private final Wire control = new Wire(Message.WIRE_TYPES);
    private final BlockingQueue<Message> heard = new LinkedBlockingQueue<>();

    private Channel toDriver(NodeResources resources) {
        Channel driver = new Channel(control, frame -> {}, resources.io, (message, body) -> heard.add(message));
        return new Channel(control, driver::onFrame, resources.io, (message, body) -> {});
    }

    @Test
    void theDriverHearsOfALoopThatCannotBeOpened() throws InterruptedException {
        try (NodeResources resources = new NodeResources(2, 0, getClass().getClassLoader())) {
            Message.Open open =
                    new Message.Open(7, control.digest(new IntValue(0)), new byte[0], Collections.singletonList(null));

            assertThatThrownBy(() -> NodeLoop.open(open, resources, toDriver(resources)))
                    .isInstanceOf(NullPointerException.class);

            assertThat(heard.take())
                    .isInstanceOfSatisfying(
                            Message.WorkerFailed.class,
                            failed -> assertThat(failed.loop()).isEqualTo(7));
            assertThat(resources.loops).hasValue(0);
        }
    }

    @Test
    void theDriverHearsOfEachWorkerThatFails() throws InterruptedException {
        try (NodeResources resources = new NodeResources(2, 0, getClass().getClassLoader())) {
            Channel node = toDriver(resources);
            Message.Open open = new Message.Open(7, control.digest(new IntValue(0)), new byte[0], List.of());
            NodeLoop loop = NodeLoop.open(open, resources, node);
            // From now on no task can get a thread.
            resources.budget.close();

            for (int worker = 0; worker < 2; worker++) {
                loop.order(new Message.Order(7, worker, new Worker.Run(new Task(worker, worker + 1))));

                assertThat(heard.take()).isInstanceOfSatisfying(Message.WorkerFailed.class, failed -> {
                    assertThat(failed.loop()).isEqualTo(7);
                    assertThat(failed.cause()).contains("RejectedExecutionException");
                });
            }

            loop.close();
            assertThat(Patience.await(() -> resources.loops.get() == 0, Duration.ofSeconds(30)))
                    .isTrue();
        }
    }
}
