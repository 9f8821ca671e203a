package dev.timerlab.bench.advice;

import static dev.timerlab.bench.advice.SampleRecording.REMOVING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.advice.Consultation.Races;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.report.page.Page;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The advice on a whole recording, as text, as JSON and as a page. Nothing here is timed. */
class SurveyTest {
    private static final String EVENT_LOOP = "kind=netty-event-loop class=io.netty.channel.nio.NioEventLoop";

    @TempDir
    private Path dir;

    private final List<String> warnings = new ArrayList<>();

    @Test
    void aHealthyServiceGetsOneLineAndNoSuggestion() throws IOException {
        record("a.csv", REMOVING + " site=Orders.<init>(Orders.java:31)", 10);
        assertThat(AdviceText.brief(advise())).isEqualTo("""
                Timers do not matter at the recorded rate: they take under 0.1% of a core in the busiest second, and nothing
                is wrong.

                Healthy: ScheduledThreadPoolExecutor on pool-1, created at Orders.<init>(Orders.java:31); 30 timers in 3 s, mostly Timeout.
                """);
    }

    @Test
    void servicesFromOneSiteAreOneAndTheirCostsAddUp() throws IOException {
        for (int loop = 1; loop <= 16; loop++) {
            record(loop + ".csv", EVENT_LOOP + " site=Server.start(Server.java:9) thread=workers-2-" + loop, 1000);
        }
        JsonNode advice = json();
        assertThat(advice.get("matters").asBoolean()).isTrue();
        assertThat(advice.get("peakCores").asDouble())
                .isEqualTo(0.03)
                .isGreaterThanOrEqualTo(advice.get("meanCores").asDouble());
        assertThat(advice.get("services")).singleElement().satisfies(service -> {
            assertThat(service.get("name").asText()).isEqualTo("workers, created at Server.start(Server.java:9)");
            assertThat(service.get("schedules").asInt()).isEqualTo(48_000);
            assertThat(service.get("medianDelayNs").asLong()).isEqualTo(5_000_000_000L);
        });
        assertThat(text())
                .startsWith("Timers matter")
                .contains("16 of NioEventLoop", "It cannot be replaced: a Netty event loop");
    }

    @Test
    void wakeUpsCountUnlessTimersFireTogether() throws IOException {
        new SampleRecording(REMOVING)
                .repeat(4000, 2, (trace, time) -> trace.set("Beat", time, 100).run(time + 100, 0))
                .write(dir.resolve("t.csv"), 2000);
        assertThat(json().get("peakCores").asDouble()).isEqualTo(0.02);
        new SampleRecording(REMOVING)
                .repeat(4000, 2, (trace, time) -> trace.set("Beat", time, 100).run(Math.ceil(time / 10) * 10 + 100, 0))
                .write(dir.resolve("t.csv"), 2000);
        assertThat(json().get("matters").asBoolean()).isFalse();
    }

    @Test
    void problemsComeFirstAndTheAnswerFitsAScreen() throws IOException {
        for (int i = 0; i < 40; i++) {
            record("healthy-" + i + ".csv", REMOVING, 100);
            new SampleRecording(REMOVING + " framework=Spring site=App.main(App.java:" + i + ")")
                    .set("Poller", 0, 5)
                    .event(5, "fire", "")
                    .event(6, "throw", "")
                    .write(dir.resolve("sick-" + i + ".csv"), 3000);
        }
        Consultation advice = advise();
        assertThat(AdviceText.brief(advice))
                .startsWith("40 of the 80 services have a problem.")
                .contains("Poller threw", "Longest run", "docs/drop-ins.md#spring", "Not shown:")
                .satisfies(text -> assertThat(text.lines()).hasSizeLessThanOrEqualTo(32));
        assertThat(AdviceText.whole(advice))
                .contains("App.java:39", "healthy-39.csv")
                .doesNotContain("Not shown");
    }

    @Test
    void whatIsMissingIsNeverCalledHarmless() throws IOException {
        record("a.csv", REMOVING, 10);
        Files.writeString(dir.resolve("broken.csv"), "not a trace");
        Files.writeString(
                dir.resolve("services.txt"),
                "Loaded, but not recorded: Caffeine's expiry wheel.\nOnly the first 1000 services were recorded.\n");
        assertThat(text())
                .contains(
                        "The recording is incomplete: a file could not be read",
                        "first 1000 services",
                        "not recorded: Caffeine's expiry wheel")
                .doesNotContain("do not matter");
        assertThat(warnings).singleElement().asString().contains("broken.csv", "left out");
        assertThat(json().at("/services/0/findings/0").asText()).isEqualTo("incomplete");
    }

    @Test
    void aRecordingWithNoTraceStillNamesWhatItMissed() throws IOException {
        assertThatThrownBy(this::advise).isInstanceOf(BadInputException.class).hasMessageContaining("holds no trace");
        Files.writeString(dir.resolve("services.txt"), "Loaded, but not recorded: Quartz's triggers.\n");
        assertThat(text()).startsWith("No timer was recorded. Loaded, but not recorded: Quartz's triggers.");
    }

    @Test
    void aRecordingOfTheLastReleaseOpensWithNullForWhatItLacks() throws Exception {
        Path old = Path.of(getClass().getResource("/recordings/format-1").toURI());
        Survey survey = new Survey(List.of(old), null, warnings::add);
        JsonNode service =
                new ObjectMapper().readTree(AdviceJson.of(consult(survey))).at("/services/0");
        assertThat(service.get("class").asText()).isEqualTo(ScheduledThreadPoolExecutor.class.getName());
        assertThat(List.of(
                        service.get("schedules").asInt(), service.get("fired").asInt()))
                .containsExactly(5, 5);
        assertThat(List.of(service.get("maxLatenessNs"), service.get("origins")))
                .allMatch(JsonNode::isNull);
        assertThat(warnings).isEmpty();
    }

    @Test
    void thePageHasThreeChartsAndKeepsNamesAsText() throws IOException {
        new SampleRecording(REMOVING + " site=<script>alert(1)</script>")
                .repeat(100, 3, (trace, time) -> trace.set("<b>Task", time, 50).run(time + 51, 1))
                .write(dir.resolve("t.csv"), 3000);
        Page page = AdvicePage.of(advise());
        assertThat(page.figures())
                .extracting(Figure::name)
                .containsExactly("service-1-live", "service-1-delays", "service-1-lateness");
        assertThat(page.write(dir.resolve("out"), false))
                .content()
                .contains("&lt;b&gt;Task")
                .doesNotContain("<script>alert");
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
                "kind=okio-watchdog | has this timer built in",
                "kind=timerlab-loop class=dev.timerlab.netty.NettyTimer | own already",
                "kind=from-the-future | alternatives were not timed"
            })
    void theAdviceOnABusyServiceFitsItsKind(String facts, String advice) throws IOException {
        record("t.csv", facts + " remove-on-cancel=true", 6000);
        assertThat(text()).contains(advice);
    }

    @Test
    void aWheelThatWakesForNothingIsPointedOut() throws IOException {
        record("t.csv", "kind=hashed-wheel-timer tick-ns=1000000", 10);
        assertThat(text()).contains("wakes 1,000 times per second");
    }

    private Consultation advise() {
        return consult(new Survey(List.of(dir), null, warnings::add));
    }

    private Consultation consult(Survey survey) {
        Consultation.Options options =
                new Consultation.Options(Races.NONE, Duration.ofMillis(1), null, dir.resolve("advice"));
        return new Consultation(survey, options, new PrintWriter(Writer.nullWriter()));
    }

    private String text() {
        return AdviceText.brief(advise()).replaceAll("\\s+", " ");
    }

    private JsonNode json() throws IOException {
        return new ObjectMapper().readTree(AdviceJson.of(advise()));
    }

    /** Three seconds of timers that are cancelled a microsecond after they are set. */
    private void record(String name, String facts, int perSecond) throws IOException {
        new SampleRecording(facts)
                .repeat(
                        perSecond,
                        3,
                        (trace, time) -> trace.set("Timeout", time, 5000).cancel(time + 0.001))
                .write(dir.resolve(name), 3000);
    }
}
