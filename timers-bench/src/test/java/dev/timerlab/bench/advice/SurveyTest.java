package dev.timerlab.bench.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.harness.realtime.ServiceSetup.Design;
import dev.timerlab.bench.harness.realtime.TraceJob.Result;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Advice on recorded services. Nothing here is timed. */
class SurveyTest {
    private static final long MILLISECOND = 1_000_000;
    private static final String EXECUTOR =
            "kind=executor class=java.util.concurrent.ScheduledThreadPoolExecutor thread=pool-1 ";
    private static final String WHEEL = "kind=hashed-wheel-timer class=io.netty.util.HashedWheelTimer ";
    private static final String EVENT_LOOP =
            "kind=netty-event-loop class=io.netty.channel.nio.NioEventLoop thread=loop-1";

    @TempDir
    private Path dir;

    private final StringWriter progress = new StringWriter();

    @Test
    void servicesAreRankedByCostAndAQuietProgramIsNotTimed() throws IOException {
        record("a.csv", EXECUTOR + "remove-on-cancel=true", 10, 5_000);
        record("b.CSV", EVENT_LOOP, 500, 5_000);
        record("c.csv", WHEEL + "tick-ns=100000000", 100, 5_000);
        Files.writeString(dir.resolve("broken.csv"), "not a trace");
        Files.writeString(dir.resolve("services.txt"), "a table");

        assertThat(advise(dir))
                .startsWith("Timers do not matter at the recorded rate: none of the 3 services")
                .containsSubsequence(
                        "1. b.CSV loop-1", "2. c.csv", "3. a.csv pool-1", "It cannot be replaced: a Netty event loop")
                .doesNotContain("Problem");
        assertThat(progress.toString()).contains("broken.csv", "left out").hasLineCount(1);
    }

    @Test
    void aBusyEventLoopMattersButIsNotTimed() throws IOException {
        assertThat(advise(record("loop.csv", EVENT_LOOP, 5_000, 100)))
                .contains(
                        "Timers matter at this rate. The busiest second has 10,000 operations", "It cannot be replaced")
                .doesNotContain("TimerQueue");
    }

    @Test
    void cancelledTasksThatPileUpAreCounted() throws IOException {
        // 200 cancels per second, of tasks that are due 1 s later.
        assertThat(advise(record("piling.csv", EXECUTOR + "remove-on-cancel=false threads=4", 200, 1_000)))
                .contains("up to 200 can stay", "setRemoveOnCancelPolicy(true)", "TimerScheduler.create(4);");
        assertThat(advise(record("timer.csv", "kind=util-timer", 200, 1_000)))
                .contains("purge()", "It cannot be replaced");
        assertThat(advise(record("few.csv", EXECUTOR + "remove-on-cancel=false", 200, 100)))
                .doesNotContain("Problem");
    }

    @Test
    void theTimersThatAShutdownDropsAreNoPile() throws IOException {
        String rows = IntStream.range(0, 1000)
                .mapToObj(row ->
                        row < 500 ? row + ",schedule,t" + row + ",9000000,\n" : "600,cancel,t" + (row - 500) + ",,\n")
                .collect(Collectors.joining());
        assertThat(advise(write("stopped.csv", EXECUTOR, rows + "600,poll,,,end\n")))
                .doesNotContain("Problem");
    }

    @Test
    void aTickThatDoesNotSuitTheTimeoutsIsNamed() throws IOException {
        assertThat(advise(record("coarse.csv", WHEEL + "tick-ns=100000000", 100, 5)))
                .contains("The tick is too coarse", "it is 100 ms", "5 ms or less", "Timer timer = new NettyTimer();");
        assertThat(advise(record("fine.csv", WHEEL + "tick-ns=1000000", 10, 5_000)))
                .contains("wakes 1,000 times per second");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "kind=executor thread=CompletableFutureDelayScheduler | the JDK keeps this scheduler",
                "kind=fork-join-pool thread=ForkJoinPool.commonPool-delayScheduler | the JDK keeps this scheduler",
                "kind=virtual-threads | the JDK keeps this scheduler",
                "kind=hashed-wheel-timer class=shaded.io.netty.util.HashedWheelTimer | private copy",
                "kind=kafka-timer | no drop-in for Kafka",
                "kind=timerlab-loop class=dev.timerlab.netty.NettyTimer | own already",
                "kind=timerlab-loop class=dev.timerlab.loop.TimerLoop | Recommended: radix-wheel",
                "kind=from-the-future | Recommended: radix-wheel",
                "kind=EXECUTOR threads=-3 | TimerScheduler.create();"
            })
    void theAdviceFitsTheService(String facts, String advice) throws IOException {
        assertThat(advise(record("trace.csv", facts, 10, 50))).contains(advice);
    }

    @Test
    void aFolderWithoutTracesIsRefused() {
        assertThatThrownBy(() -> advise(dir))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("holds no trace");
    }

    @Test
    void aDifferenceCountsOnlyIfItIsClearAndLargeEnough() {
        List<Result> small = rounds(0.05, 1e6);
        assertThat(verdict(rounds(0.10, 9e6), small))
                .startsWith(
                        "Switch to NettyTimer. It lowers CPU from 10% of a core to 5% of a core and memory from 9 MB to 1 MB.");
        assertThat(verdict(small, rounds(0.10, 1e6))).startsWith("Keep it: the original is better on this load.");
        assertThat(verdict(small, rounds(0.02, 9e6))).startsWith("It is a trade-off. NettyTimer lowers CPU");
        assertThat(verdict(rounds(0.002, 3e5), rounds(0.001, 1e5))).contains("no clear difference");
        List<Result> noisy = Stream.of(0.04, 0.2, 0.05, 0.3)
                .map(cores -> new Result(cores, 1e5, 1e5, 1e6))
                .toList();
        assertThat(verdict(noisy, small)).contains("no clear difference");
    }

    @Test
    void removeOnCancelIsAdvisedUnlessTheDropInIsBetterStill() {
        Map<Design, List<Result>> results = new LinkedHashMap<>();
        results.put(Design.JDK_EXECUTOR, rounds(0.1, 9e6));
        results.put(Design.JDK_EXECUTOR_REMOVING, rounds(0.1, 1e6));
        results.put(Design.TIMER_SCHEDULER, rounds(0.1, 1e6));
        DropInAdvice advice = new DropInAdvice(new RecordedService(Map.of("kind", "executor")), results, 1, true);
        assertThat(advice.text()).startsWith("Keep the executor, and turn remove-on-cancel on.");

        results.put(Design.TIMER_SCHEDULER, rounds(0.05, 1e6));
        assertThat(flat(advice.text()))
                .startsWith("Switch to TimerScheduler.")
                .contains("Against that, TimerScheduler lowers CPU");
    }

    @Test
    void latenessCountsOnlyIfTimersFire() {
        Map<Design, List<Result>> results = new LinkedHashMap<>();
        results.put(Design.HASHED_WHEEL_TIMER, Collections.nCopies(DropInRace.ROUNDS, new Result(0.1, 5e7, 1e8, 1e6)));
        results.put(Design.NETTY_TIMER, rounds(0.1, 1e6));
        RecordedService wheel = new RecordedService(Map.of("kind", "hashed-wheel-timer"));

        assertThat(new DropInAdvice(wheel, results, 1, true).text())
                .startsWith("Switch to NettyTimer. It lowers median lateness");
        assertThat(new DropInAdvice(wheel, results, 1, false).text()).startsWith("Keep it");
    }

    private static List<Result> rounds(double cores, double bytes) {
        return Collections.nCopies(DropInRace.ROUNDS, new Result(cores, 1e5, 1e5, bytes));
    }

    private static String verdict(List<Result> original, List<Result> dropIn) {
        Map<Design, List<Result>> results = new LinkedHashMap<>();
        results.put(Design.HASHED_WHEEL_TIMER, original);
        results.put(Design.NETTY_TIMER, dropIn);
        return flat(
                new DropInAdvice(new RecordedService(Map.of("kind", "hashed-wheel-timer")), results, 1, true).text());
    }

    private String advise(Path path) {
        Survey.Options options = new Survey.Options(null, Duration.ofMillis(1), false, dir.resolve("advice"));
        Survey survey = new Survey(List.of(path), options, new PrintWriter(progress, true));
        assertThat(survey.timedAnything()).isFalse();
        return flat(survey.text());
    }

    private static String flat(String text) {
        return text.replaceAll("\\s+", " ");
    }

    /** Three seconds of timers that are cancelled a microsecond after they are set. */
    private Path record(String name, String facts, int perSecond, long delayMillis) throws IOException {
        StringBuilder rows = new StringBuilder();
        for (long timer = 0; timer < 3L * perSecond; timer++) {
            long time = timer * 1000 * MILLISECOND / perSecond;
            rows.append(time + ",schedule,t" + timer + "," + (time + delayMillis * MILLISECOND) + ",\n");
            rows.append(time + 1000 + ",cancel,t" + timer + ",,\n");
        }
        return write(
                name, facts, rows.append(3000 * MILLISECOND + ",poll,,,end\n").toString());
    }

    private Path write(String name, String facts, String rows) throws IOException {
        String notes = Stream.of(facts.strip().split(" "))
                .map(fact -> "0,poll,,,service." + fact + "\n")
                .collect(Collectors.joining());
        return Files.writeString(dir.resolve(name), "time_ns,op,timer,deadline_ns,timerlab_note\n" + notes + rows);
    }
}
