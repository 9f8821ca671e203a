package dev.timerlab.bench.harness.subject;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.TimerQueues;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibraryQueueTest {
    @ParameterizedTest
    @CsvSource({
        "radix-wheel, PT0S, ''",
        "radix-wheel[tick=1ns], PT0S, ''",
        "radix-wheel[tick=3ns], PT0.000000002S, java.time.Duration.ofNanos(2)",
        "radix-wheel[tick=100us], PT0.000066S, java.time.Duration.ofNanos(66_000)",
        "radix-wheel[tick=1ms], PT0.001S, java.time.Duration.ofMillis(1)",
        "radix-wheel[tick=2ms], PT0.002S, java.time.Duration.ofMillis(2)",
        "radix-wheel[tick=60s], PT35S, java.time.Duration.ofSeconds(35)"
    })
    void theJavaForTheDefaultQueueGivesTheTickThatWasTimed(String name, Duration lateness, String argument) {
        LibraryQueue queue = LibraryQueue.named(name);
        assertThat(queue.java()).isEqualTo("TimerQueues.create(" + argument + ")");
        assertThat(Subjects.named(name).create(Load.UNKNOWN).resolution())
                .isEqualTo(TimerQueues.create(lateness).resolution());
        assertThat(Subjects.named(name).name()).isEqualTo(name);
    }
}
