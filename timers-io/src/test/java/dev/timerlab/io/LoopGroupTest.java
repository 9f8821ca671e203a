package dev.timerlab.io;

import static dev.timerlab.io.Support.ANY_LOOPBACK_PORT;
import static dev.timerlab.io.Support.exchange;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.loop.LoopBuilder;
import dev.timerlab.loop.TimerLoop;
import java.io.IOException;
import java.net.BindException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoopGroupTest {
    private static final ConnectionLimits LIMITS = ConnectionLimits.DEFAULT;

    private final BlockingQueue<Throwable> errors = new LinkedBlockingQueue<>();
    private final LoopBuilder settings = TimerLoop.builder().errorHandler(errors::add);
    private final List<Socket> clients = new ArrayList<>();

    @AfterEach
    void noErrors() throws IOException {
        closeClients();
        assertThat(errors).isEmpty();
    }

    @Test
    void theLoopsTakeConnectionsInTurnAndStopTogether() throws Exception {
        try (LoopGroup group = LoopGroup.start(3, settings, Waiting.SELECTOR)) {
            Listener listener = group.listen(ANY_LOOPBACK_PORT, LIMITS, () -> (connection, input) -> {
                input.get();
                connection.write(
                        ByteBuffer.wrap(new byte[] {(byte) group.loops().indexOf(connection.loop())}));
            });
            for (int i = 0; i < 6; i++) {
                assertThat(exchange(connect(listener))).isEqualTo(i % 3);
            }
            group.loops().get(2).timers().execute(group.loops().get(2)::stop);
            group.whenStopped().get();
            for (Socket client : clients) {
                assertThat(client.getInputStream().read()).isEqualTo(-1);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHandOverThatRacesWithAStopLeaksNothing(boolean atOnce) throws Exception {
        Support.assertLeavesNothingOpen(() -> {
            for (int stopAt = 1; stopAt <= 12; stopAt++) {
                race(stopAt, atOnce);
            }
            return null;
        });
    }

    @Test
    void aConnectionThatCannotBeServedIsClosedAndTheListenerGoesOn() throws Exception {
        AtomicInteger accepted = new AtomicInteger();
        // The listener holds one timer, and a connection the other.
        try (IoLoop loop = IoLoop.open(settings.maxPending(2), Waiting.SELECTOR).start()) {
            Listener listener = loop.listen(ANY_LOOPBACK_PORT, LIMITS, () -> {
                if (accepted.incrementAndGet() == 1) {
                    throw new IllegalStateException("no handler");
                }
                return Connection::write;
            });
            assertThat(connect(listener).getInputStream().read()).isEqualTo(-1);
            assertThat(errors.take()).hasMessage("no handler");
            assertThat(exchange(connect(listener))).isEqualTo(7);
            assertThat(connect(listener).getInputStream().read()).isEqualTo(-1);
            assertThat(errors.take()).isInstanceOf(RejectedExecutionException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLoopWithNothingToDoThatIsStoppedCutsOffTheOthers(boolean atOnce) throws Exception {
        try (LoopGroup group = LoopGroup.start(2, settings, Waiting.SELECTOR)) {
            Socket client = connect(group.listen(ANY_LOOPBACK_PORT, LIMITS, () -> Connection::write));
            assertThat(exchange(client)).isEqualTo(7);
            TimerLoop second = group.loops().get(1).timers();
            Runnable stop = atOnce ? second::stopNow : second::stop;
            stop.run();
            assertThat(client.getInputStream().read()).isEqualTo(-1);
        }
    }

    @Test
    void aThreadThatCannotStartClosesEveryLoop() throws Exception {
        for (Waiting waiting : Support.waitings().toList()) {
            Support.assertLeavesNothingOpen(() -> {
                AtomicInteger made = new AtomicInteger();
                LoopBuilder failing = settings.threadFactory(task ->
                        made.incrementAndGet() == 3 ? Support.unstartableThread() : new Thread(task, "timerlab-test"));
                return assertThatThrownBy(() -> LoopGroup.start(4, failing, waiting))
                        .isInstanceOf(OutOfMemoryError.class);
            });
        }
    }

    @Test
    void aListenerThatCannotAcceptReportsItOnceAndRetriesAfterAPause() throws Exception {
        ManualClock clock = new ManualClock();
        AtomicInteger attempts = new AtomicInteger();
        try (IoLoop loop = IoLoop.open(settings.clock(clock), Waiting.SELECTOR).start()) {
            Supplier<IoLoop> failsTwice = () -> {
                if (attempts.incrementAndGet() <= 2) {
                    throw new OutOfMemoryError("injected");
                }
                return loop;
            };
            Listener listener = Listener.open(loop, ANY_LOOPBACK_PORT, failsTwice, LIMITS, () -> Connection::write);
            for (int i = 0; i < 3; i++) {
                connect(listener);
            }
            for (int failures = 1; failures <= 2; failures++) {
                assertThat(clients.get(failures - 1).getInputStream().read()).isEqualTo(-1);
                clock.advance(loop, Duration.ofMillis(99));
                Support.awaitSelection(loop);
                assertThat(attempts).hasValue(failures);
                clock.advance(loop, Duration.ofMillis(1));
            }
            assertThat(exchange(clients.get(2))).isEqualTo(7);
            assertThat(errors.take()).hasMessage("injected");
        }
    }

    @Test
    void aPortInUseIsRefusedAndLeaksNothing() throws Exception {
        Support.assertLeavesNothingOpen(() -> {
            try (LoopGroup group = LoopGroup.start(1, settings, Waiting.SELECTOR)) {
                Listener first = group.listen(ANY_LOOPBACK_PORT, LIMITS, () -> Connection::write);
                return assertThatThrownBy(() -> group.listen(first.address(), LIMITS, () -> Connection::write))
                        .isInstanceOf(BindException.class);
            }
        });
    }

    /** Lets 12 clients queue up, and stops the second loop in the middle of their hand-overs. */
    private void race(int stopAt, boolean atOnce) throws Exception {
        AtomicInteger accepted = new AtomicInteger();
        AtomicInteger open = new AtomicInteger();
        ConnectionHandler counting = new ConnectionHandler() {
            @Override
            public void onOpen(Connection connection) {
                open.incrementAndGet();
            }

            @Override
            public void onRead(Connection connection, ByteBuffer input) {}

            @Override
            public void onClose(Connection connection, CloseReason reason, Throwable cause) {
                open.decrementAndGet();
            }
        };
        Semaphore queued = new Semaphore(0);
        try (LoopGroup group = LoopGroup.start(2, settings, Waiting.SELECTOR)) {
            TimerLoop second = group.loops().get(1).timers();
            Listener listener = group.listen(ANY_LOOPBACK_PORT, LIMITS, () -> {
                queued.acquireUninterruptibly();
                if (accepted.incrementAndGet() == stopAt) {
                    Runnable stop = atOnce ? second::stopNow : second::stop;
                    stop.run();
                }
                return counting;
            });
            try {
                for (int i = 0; i < 12; i++) {
                    connect(listener);
                }
            } finally {
                queued.release(12);
            }
            group.whenStopped().get();
        }
        closeClients();
        assertThat(open).hasValue(0);
    }

    private Socket connect(Listener listener) throws IOException {
        Socket client = Support.connect(listener.address());
        clients.add(client);
        return client;
    }

    private void closeClients() throws IOException {
        for (Socket client : clients) {
            client.close();
        }
        clients.clear();
    }
}
