package dev.timerlab.bench.advice;

import static dev.timerlab.bench.advice.SampleRecording.EXECUTOR;
import static dev.timerlab.bench.advice.SampleRecording.REMOVING;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each finding, and the healthy loads that are most like it. */
class DiagnosisTest {
    private static final double HOUR = 3_600_000;

    @TempDir
    private Path dir;

    @Test
    void lateTimersNameTheTaskThatBlockedThem() throws IOException {
        SampleRecording blocked = new SampleRecording(REMOVING)
                .set("Export", 0, 5)
                .run(5, 3000)
                .set("Timeout", 10, 100)
                .run(3005, 1);
        assertThat(findings(blocked, 4000))
                .singleElement()
                .asString()
                .contains("late:", "by up to 2.9 s", "Export blocked the thread for 3 s");
    }

    @Test
    void aThreadThatIsStillBlockedAtTheEndIsFound() throws IOException {
        SampleRecording wedged = new SampleRecording(REMOVING)
                .set("Export", 0, 5)
                .run(5, HOUR)
                .set("Timeout", 10, 100)
                .cancel(900);
        assertThat(findings(wedged, 5005)).singleElement().asString().contains("Export blocked the thread for 5 s");
    }

    @Test
    void aHiccupATickOrQueuedWorkIsNotLateness() throws IOException {
        assertThat(findings(new SampleRecording(REMOVING).set("A", 0, 100).run(400, 1), 2000))
                .isEmpty();
        assertThat(findings(
                        new SampleRecording(REMOVING)
                                .set("A", 0, 0)
                                .run(0, 3000)
                                .set("B", 1, 0)
                                .run(3000, 1),
                        4000))
                .isEmpty();
        assertThat(findings(
                        new SampleRecording("kind=hashed-wheel-timer tick-ns=500000000")
                                .repeat(
                                        50,
                                        2,
                                        (trace, time) ->
                                                trace.set("A", time, 1000).run(time + 1400, 0)),
                        4000))
                .isEmpty();
    }

    @Test
    void aPeriodicTaskThatThrewIsNamed() throws IOException {
        SampleRecording died = new SampleRecording(REMOVING)
                .set("Poller", 0, 5)
                .event(5, "fire", "")
                .event(6, "throw", "");
        assertThat(findings(died, 2000)).singleElement().asString().contains("periodic-died:", "Poller threw");
    }

    @Test
    void liveTimersThatOnlyGrowAreALeak() throws IOException {
        SampleRecording leaking =
                new SampleRecording(REMOVING).repeat(200, 5, (trace, time) -> trace.set("Session", time, HOUR));
        assertThat(findings(leaking, 5000)).singleElement().asString().contains("leak:", "to 1,000", "Session");
        assertThat(findings(leaking.event(5000, "clear", ""), 5001)).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"1000, 10, 10", "15000, 10, 10", "15000, 25, 25", "3600000, 2, 20"})
    void timersThatLevelOffOrSoonWillAreNoLeak(double delay, double busySeconds, double seconds) throws IOException {
        SampleRecording steady = new SampleRecording(REMOVING)
                .repeat(
                        200,
                        busySeconds,
                        (trace, time) -> trace.set("A", time, delay).run(time + delay, 0));
        assertThat(findings(steady, 1000 * seconds)).isEmpty();
    }

    @Test
    void cancelledTasksPileUpUnlessSomethingRemovesThem() throws IOException {
        assertThat(findings(cancelling(EXECUTOR, false), 3000))
                .singleElement()
                .asString()
                .contains("up to 200 stay", "setRemoveOnCancelPolicy");
        assertThat(findings(cancelling(REMOVING, true), 3000))
                .singleElement()
                .asString()
                .contains("pile-up:", "decorateTask");
        assertThat(findings(cancelling("kind=util-timer", false), 3000))
                .singleElement()
                .asString()
                .contains("purge()");
        assertThat(findings(cancelling(REMOVING, false), 3000)).isEmpty();
        assertThat(findings(cancelling(REMOVING + " most-queued=2", true), 3000))
                .isEmpty();
    }

    @Test
    void aPurgeAfterEachCancelIsSlowAndLeavesNoPile() throws IOException {
        SampleRecording purging = new SampleRecording("kind=util-timer")
                .repeat(
                        500,
                        3,
                        (trace, time) -> trace.set("A", time, HOUR).cancel(time).event(time, "purge", 60_000));
        assertThat(findings(purging, 3000)).singleElement().asString().contains("slow-cancel:", "about 3%");
    }

    @Test
    void aTickThatIsLongerThanItsTimeoutsIsTooCoarse() throws IOException {
        SampleRecording wheel = new SampleRecording("kind=hashed-wheel-timer tick-ns=100000000")
                .repeat(100, 2, (trace, time) -> trace.set("A", time, 5).cancel(time + 1));
        assertThat(findings(wheel, 2000))
                .singleElement()
                .asString()
                .contains("coarse-tick:", "it is 100 ms", "5 ms or less");
    }

    @Test
    void aRecordingThatStoppedEarlyIsIncomplete() throws IOException {
        SampleRecording stopped = new SampleRecording(REMOVING)
                .set("A", 0, HOUR)
                .note(5, "the recording stopped early at its size limit");
        assertThat(findings(stopped, 5)).singleElement().asString().contains("incomplete:", "size limit");
    }

    /** 200 cancels per second, of tasks that are due a second later. */
    private static SampleRecording cancelling(String facts, boolean wrapped) {
        return new SampleRecording(facts).repeat(200, 3, (trace, time) -> {
            trace.set("A", time, 1000);
            (wrapped ? trace.event(time, "wrap", "w" + time) : trace).cancel(time + 0.01);
        });
    }

    private List<String> findings(SampleRecording recording, double end) throws IOException {
        Survey survey = new Survey(List.of(recording.write(dir.resolve("t.csv"), end)), null, warning -> {});
        return survey.entries().get(0).findings().stream()
                .map(finding -> finding.kind().label() + ": " + finding.text())
                .toList();
    }
}
