package dev.timerlab.bench.harness.virtual;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WarmupTest {
    private static final long MILLISECOND = 1_000_000;

    @ParameterizedTest
    @CsvSource({
        "0, 0, 100",
        "0, 20, 100",
        "0, 30, 200",
        "0, 900, 1000",
        "0, 60000, 2500",
        "300, 0, 300",
        "300, 60000, 2800"
    })
    void itLastsUntilTheCompilerIsDoneOrTheLimit(long leastMillis, long compilingMillis, long expectedMillis) {
        AtomicLong now = new AtomicLong();
        Warmup warmup = new Warmup(now::get, () -> Math.min(now.get(), compilingMillis * MILLISECOND));

        warmup.untilQuiet(Duration.ofMillis(leastMillis), () -> now.addAndGet(MILLISECOND));

        assertThat(now).hasValue(expectedMillis * MILLISECOND);
    }
}
