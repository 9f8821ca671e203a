package dev.timerlab.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.TimerQueue;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A caller that sleeps until the next poll time is not woken often. */
class LoneTimerTest {
    @ParameterizedTest
    @MethodSource("dev.timerlab.queue.QueueVariant#defaults")
    void aLoneTimerIsReachedInSixteenPollsHoweverFarItIsMoved(QueueVariant variant) {
        TimerQueue<String> queue = variant.create();
        for (long origin : OperationScript.ORIGINS) {
            for (int bits = 0; bits < Long.SIZE; bits++) {
                long id = queue.schedule(origin, "lone");
                queue.reschedule(id, Polling.plus(origin, Long.MAX_VALUE >>> bits));
                assertThat(Polling.pollsToFire(queue))
                        .as("from %d, %d bits short of the longest delay", origin, bits)
                        .isLessThanOrEqualTo(16);
                assertThat(queue.size()).isZero();
            }
        }
    }

    @ParameterizedTest
    @MethodSource("dev.timerlab.queue.QueueVariant#defaults")
    void aTimerLeftAloneByCancellingIsReachedInSixteenPolls(QueueVariant variant) {
        TimerQueue<String> queue = variant.create();
        long[] ids = new long[20_000];
        Arrays.setAll(ids, i -> queue.schedule(i * 1_000_003L, "cancelled"));
        queue.schedule(1L << 60, "lone");
        assertThat(queue.poll(-1)).isNull();
        for (long id : ids) {
            queue.cancel(id);
        }
        assertThat(Polling.pollsToFire(queue)).isLessThanOrEqualTo(16);
    }
}
