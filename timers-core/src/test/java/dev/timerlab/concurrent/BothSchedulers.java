package dev.timerlab.concurrent;

import static dev.timerlab.Threads.awaitUntil;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs a subclass's tests on our scheduler and on the JDK's, each with one thread and with two. */
@Timeout(60)
@ParameterizedClass
@CsvSource({"ours, 1", "ours, 2", "jdk, 1", "jdk, 2"})
abstract class BothSchedulers {
    static final Runnable NOTHING = Thread::onSpinWait;

    @Parameter(0)
    String whose;

    @Parameter(1)
    int threads;

    ScheduledExecutorService scheduler;

    private final Semaphore gate = new Semaphore(0);

    @BeforeEach
    void create() {
        scheduler = another();
    }

    @AfterEach
    void terminate() throws InterruptedException {
        gate.release(threads);
        scheduler.shutdownNow();
        assertThat(scheduler.awaitTermination(30, TimeUnit.SECONDS)).isTrue();
    }

    ScheduledExecutorService another() {
        return whose.equals("ours") ? TimerScheduler.create(threads) : new ScheduledThreadPoolExecutor(threads);
    }

    int pending() {
        return scheduler instanceof ScheduledThreadPoolExecutor jdk
                ? jdk.getQueue().size()
                : ((TimerScheduler) scheduler).pending();
    }

    /** Each permit of the semaphore then frees one thread. */
    Semaphore occupyEveryThread() {
        for (int i = 0; i < threads; i++) {
            scheduler.execute(gate::acquireUninterruptibly);
        }
        awaitUntil(() -> gate.getQueueLength() == threads);
        return gate;
    }
}
