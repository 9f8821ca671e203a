package dev.timerlab.bench.harness.realtime;

import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.server.util.timer.SystemTimer;
import org.apache.kafka.server.util.timer.SystemTimerReaper;
import org.apache.kafka.server.util.timer.Timer;
import org.apache.kafka.server.util.timer.TimerTask;

/** Kafka's timer, advanced by Kafka's own reaper thread. */
final class KafkaService implements TimerService<TimerTask> {
    private static final long MILLISECOND = TimeUnit.MILLISECONDS.toNanos(1);

    private final Timer timer = new SystemTimerReaper("kafka-reaper", new SystemTimer("kafka-timer"));

    private static final class Task extends TimerTask {
        private final Runnable work;

        Task(Runnable work, long delayMillis) {
            super(delayMillis);
            this.work = work;
        }

        @Override
        public void run() {
            work.run();
        }
    }

    @Override
    public TimerTask schedule(Callback task, long delayNanos) {
        TimerTask handle = new Task(task, Math.floorDiv(delayNanos + MILLISECOND - 1, MILLISECOND));
        timer.add(handle);
        return handle;
    }

    @Override
    public void cancel(TimerTask handle) {
        handle.cancel();
    }

    /** Its count dips while it moves a bucket's timeouts to a finer wheel, so it cannot be checked. */
    @Override
    public OptionalLong held() {
        return OptionalLong.empty();
    }

    /** It adds the delay, rounded up here, to a clock that it rounds down to a millisecond. */
    @Override
    public long earlyNanos() {
        return MILLISECOND;
    }
}
