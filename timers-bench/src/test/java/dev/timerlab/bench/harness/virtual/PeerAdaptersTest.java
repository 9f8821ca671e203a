package dev.timerlab.bench.harness.virtual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.harness.subject.Expiry;
import dev.timerlab.bench.harness.subject.Load;
import dev.timerlab.bench.harness.subject.Subject;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.loop.VirtualClock;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The cases that the workloads seldom reach: extreme times, ties, past deadlines and small limits. */
class PeerAdaptersTest {
    private static final int OWNERS = 40;
    private static final long[] ORIGINS = {0, -12_345, Long.MIN_VALUE / 2, 1_700_000_000_000_000_000L, 1L << 62};

    @ParameterizedTest
    @ValueSource(
            strings = {
                "caffeine-wheel",
                "kafka-wheel",
                "kafka-wheel[tick=100us slots=2]",
                "kafka-wheel[tick=100us slots=4096]",
                "fastutil-heap",
                "jdk-treemap"
            })
    void randomOperationsAtEveryScaleOfTimePassTheReferee(String name) {
        for (int scaleBits = 2; scaleBits <= 56; scaleBits += 3) {
            for (long origin : ORIGINS) {
                playRandomly(name, origin, scaleBits);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        // A time and two links in each owner.
        "caffeine-wheel, 16, 17",
        // An entry of 40 bytes, the fields of a task, and a share of two levels of 512 buckets of 100 bytes.
        "kafka-wheel, 66, 67",
        // A deadline, two indices and a sequence number.
        "fastutil-heap, 24, 25"
    })
    void retainedBytesAreThoseOfTheContainerAndItsHandles(String name, double least, double most) {
        int timers = 10_000;
        Subject subject = Subjects.named(name).create(new Load(timers, 1_000_000_000));
        for (int i = 0; i < timers; i++) {
            subject.arm(subject.addOwner(), 100_000L * (i + 100));
        }
        assertThat((double) subject.retainedBytes() / timers).isBetween(least, most);
    }

    private static void playRandomly(String name, long origin, int scaleBits) {
        SplittableRandom random = new SplittableRandom(origin + scaleBits);
        VirtualClock clock = new VirtualClock(origin);
        Referee referee = new Referee(Subjects.named(name).create(new Load(1, 0)), clock, new RefereeCounts());
        referee.onExpiry((owner, now) -> random.nextInt(4) == 0 ? now + delay(random, scaleBits) : Expiry.DONE);
        referee.expire(origin, 1);
        int owners = 0;
        for (int step = 0; step < 600; step++) {
            long eventTime = clock.now() + delay(random, scaleBits) / 16;
            clock.advanceTo(Math.max(clock.now(), Math.min(eventTime, referee.nextPollTime())));
            if (owners < OWNERS) {
                owners = referee.addOwner() + 1;
            }
            for (int i = random.nextInt(4); i > 0; i--) {
                int owner = random.nextInt(owners);
                long deadline = clock.now() + delay(random, scaleBits);
                switch (random.nextInt(6)) {
                    case 0 -> {
                        referee.cancel(owner);
                        referee.replaceOwner(owner);
                    }
                    case 1 -> referee.arm(owner, clock.now() - random.nextInt(3));
                    case 2, 3 -> referee.arm(owner, deadline & (-1L << (scaleBits - 1)));
                    default -> referee.arm(owner, deadline);
                }
            }
            int limit = random.nextInt(1, 4);
            assertThat(referee.expire(clock.now(), limit)).isLessThanOrEqualTo(limit);
        }
        referee.finish();
    }

    private static long delay(SplittableRandom random, int scaleBits) {
        return random.nextLong(1L << (random.nextBoolean() ? scaleBits : random.nextInt(scaleBits)));
    }
}
