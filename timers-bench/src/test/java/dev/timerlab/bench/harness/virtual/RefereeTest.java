package dev.timerlab.bench.harness.virtual;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.harness.subject.Subject;
import dev.timerlab.bench.harness.workload.Workloads;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Each kind of wrong subject is caught before it could be timed. */
class RefereeTest {
    @Test
    void catchesFiringEarly() {
        assertCaught("hold", "1 ns early", subject -> new RecordingSubject(subject) {
            @Override
            public void arm(int owner, long deadline) {
                super.arm(owner, deadline - 1);
            }
        });
    }

    @Test
    void catchesFiringLate() {
        assertCaught("hold", "later than the resolution of 1 ns", subject -> new RecordingSubject(subject) {
            @Override
            public void arm(int owner, long deadline) {
                super.arm(owner, deadline + 1);
            }
        });
    }

    @Test
    void catchesALostTimerThatIsNeverTouchedAgain() {
        assertCaught("hold", "timer 7, due at", subject -> new RecordingSubject(subject) {
            @Override
            public void arm(int owner, long deadline) {
                super.arm(owner, owner == 7 ? Long.MAX_VALUE : deadline);
            }
        });
    }

    @Test
    void catchesOversleeping() {
        assertCaught("hold", "had not fired by", subject -> new RecordingSubject(subject) {
            @Override
            public long nextPollTime() {
                return super.nextPollTime() + 1;
            }
        });
    }

    @Test
    void catchesSpinning() {
        assertCaught("hold", "yet asks for a poll at 0", subject -> new RecordingSubject(subject) {
            @Override
            public long nextPollTime() {
                return 0;
            }
        });
    }

    @Test
    void catchesAskingForNoPoll() {
        assertCaught("hold", "asks for no further poll", subject -> new RecordingSubject(subject) {
            @Override
            public long nextPollTime() {
                return Long.MAX_VALUE;
            }
        });
    }

    @Test
    void catchesTiesInTheWrongOrder() {
        assertCaught("all-equal", "out of order", subject -> new RecordingSubject(subject) {
            @Override
            public void arm(int owner, long deadline) {
                super.arm(owner, deadline);
                super.arm(0, deadline);
            }
        });
    }

    @Test
    void catchesAnIgnoredCancel() {
        assertCaught("request-timeout", "its size is", subject -> new RecordingSubject(subject) {
            @Override
            public boolean cancel(int owner) {
                return owner == 7 || super.cancel(owner);
            }
        });
    }

    @Test
    void catchesAWrongAnswerFromCancel() {
        assertCaught("rpc", "cancel answered false", subject -> new RecordingSubject(subject) {
            @Override
            public boolean cancel(int owner) {
                return !super.cancel(owner);
            }
        });
    }

    @Test
    void catchesAWheelThatIsCoarserThanItSays() {
        UnaryOperator<Subject> boastful = subject -> new RecordingSubject(subject) {
            @Override
            public long resolution() {
                return super.resolution() / 2;
            }
        };
        assertThatThrownBy(() -> Refereed.run("hashed-wheel", Workloads.named("hold"), 100, boastful))
                .isInstanceOf(WrongFiring.class)
                .hasMessageContaining("resolution of 524288 ns");
    }

    private static void assertCaught(String workload, String message, UnaryOperator<Subject> fault) {
        assertThatThrownBy(() -> Refereed.run("netty-heap", Workloads.named(workload), 100, fault))
                .isInstanceOf(WrongFiring.class)
                .hasMessageContaining(message);
    }
}
