package dev.timerlab.bench.harness.virtual;

import static dev.timerlab.bench.trace.Samples.HEADER;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.harness.subject.Load;
import dev.timerlab.bench.harness.subject.Subject;
import dev.timerlab.bench.harness.subject.SubjectKind;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.trace.Samples;
import dev.timerlab.loop.EventLoop;
import java.math.BigInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReplayTest {
    static Stream<String> all() {
        return Subjects.all().stream().filter(SubjectKind::keepsTimers).map(SubjectKind::name);
    }

    static Stream<String> exact() {
        return all().filter(name -> Subjects.named(name).create(Load.UNKNOWN).resolution() == 1);
    }

    @ParameterizedTest
    @MethodSource("exact")
    void countsEverythingInTheExample(String queue) {
        assertThat(replay(queue, Samples.EXAMPLE))
                .isEqualTo(new ReplayCounts(queue, 5, 2, 1, 1, 1, 1, 1, 2, BigInteger.valueOf(4500), 1, 1));
    }

    @ParameterizedTest
    @MethodSource("exact")
    void reproducesWhatNginxDid(String queue) {
        assertOutcome(replay(Subjects.named(queue), Samples.resource(Samples.NGINX_KEEPALIVE)), 1_682, 185);
        assertOutcome(replay(Subjects.named(queue), Samples.resource(Samples.NGINX_SMALL)), 15, 1);
    }

    @Test
    void addsUpInterleavedWorkers() {
        String log = new String(Samples.resource(Samples.NGINX_SMALL), ISO_8859_1)
                .lines()
                .map(line -> line + "\n" + line.replace("7834#7834", "9#9") + "\n")
                .collect(joining());
        assertOutcome(replay("radix-wheel", log), 30, 2);
    }

    @ParameterizedTest
    @MethodSource("exact")
    void firesWhatIsDueBeforeARowActs(String queue) {
        ReplayCounts summary = replay(queue, HEADER + "0,schedule,a,5\n5,cancel,a\n5,reschedule,b,0\n5,schedule,b,6");
        assertOutcome(summary, 2, 1);
        assertThat(summary.cancelsNotPending()).isEqualTo(1);
    }

    @ParameterizedTest
    @MethodSource("exact")
    void movesAPendingTimerThatIsScheduledAgain(String queue) {
        assertOutcome(replay(queue, HEADER + "0,schedule,a,5\n1,schedule,a,9\n8,poll"), 0, 1);
    }

    @ParameterizedTest
    @MethodSource("exact")
    void firesMoreAtOnceThanOneTurnDoes(String queue) {
        int timers = 3 * EventLoop.TURN_LIMIT;
        assertOutcome(replay(queue, csv(timers, i -> "0,schedule,t" + i + ",5") + "5,schedule,t700,5"), timers + 1, 0);
    }

    @ParameterizedTest
    @MethodSource("exact")
    void playsFromTheStartOfTimeToItsEnd(String queue) {
        ReplayCounts summary =
                replay(queue, (HEADER + """
                MIN,schedule,a,MIN
                MIN,schedule,b,MAX
                MAX,cancel,b
                MAX,schedule,c,MAX
                MAX,schedule,c,MAX
                """).replace("MIN", "" + Long.MIN_VALUE).replace("MAX", "" + Long.MAX_VALUE));
        assertOutcome(summary, 4, 0);
        assertThat(summary.durationNs()).isEqualTo(BigInteger.TWO.pow(64).subtract(BigInteger.ONE));
    }

    @ParameterizedTest
    @MethodSource("all")
    void leavesATimerAtTheEndOfTimePending(String queue) {
        assertOutcome(replay(queue, HEADER + "0,schedule,a," + Long.MAX_VALUE + "\n9,poll"), 0, 1);
    }

    @ParameterizedTest
    @MethodSource("all")
    void losesNoTimerThatAWheelHoldsPastItsDeadline(String queue) {
        String rows = csv(100, i -> 10 * i + ",schedule,t" + i + "," + (10 * i + 1));
        assertOutcome(replay(queue, rows + "1000000000,poll"), 100, 0);
    }

    @Test
    void needsOnlyAsManyOwnersAsLiveTimers() {
        SubjectKind kind = Subjects.named("radix-wheel");
        Subject subject = kind.create(Load.UNKNOWN);
        String rows = csv(1_000, i -> i + ",schedule,t" + i + "," + (i + 2) + "\n" + i + ",cancel,u" + i);
        replay(new SubjectKind(kind.info(), kind.maxSize(), load -> subject), rows.getBytes(ISO_8859_1));
        assertThat(subject.addOwner()).isEqualTo(3);
    }

    @Test
    void refusesOnlyTheQueueThatStepsThroughMonthsOfTicks() {
        byte[] months = (HEADER + "0,schedule,a,9000000000000000\n9100000000000000,poll\n").getBytes(ISO_8859_1);
        Function<String, ReplayCounts> replay = queue ->
                Samples.read("t", months, warning -> {}, rows -> Replay.run(rows, Subjects.named(queue), 1_000));
        assertThatThrownBy(() -> replay.apply("agrona-wheel")).hasMessageContainingAll("every tick", "1,000", "--for");
        all().filter(queue -> !queue.equals("agrona-wheel")).forEach(queue -> assertOutcome(replay.apply(queue), 1, 0));
    }

    private static String csv(int count, IntFunction<String> row) {
        return IntStream.range(0, count).mapToObj(row).collect(joining("\n", HEADER, "\n"));
    }

    private static ReplayCounts replay(String queue, String content) {
        return replay(Subjects.named(queue), content.getBytes(ISO_8859_1));
    }

    private static ReplayCounts replay(SubjectKind kind, byte[] content) {
        return Samples.read("trace", content, warning -> {}, rows -> Replay.run(rows, kind));
    }

    private static void assertOutcome(ReplayCounts summary, long fired, int pending) {
        assertThat(summary)
                .extracting(ReplayCounts::fired, ReplayCounts::pending)
                .containsExactly(fired, pending);
    }
}
