package dev.timerlab.bench.harness.virtual;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WarmupTest {
    private static final long MILLISECOND = 1_000_000;

    @ParameterizedTest
    @CsvSource({"0, 100", "20, 100", "30, 200", "900, 1000", "60000, 2500"})
    void itLastsUntilTheCompilerIsDoneOrTheLimit(long compilingMillis, long expectedMillis) {
        AtomicLong now = new AtomicLong();
        Warmup warmup = new Warmup(now::get, () -> Math.min(now.get(), compilingMillis * MILLISECOND));

        warmup.untilQuiet(() -> now.addAndGet(MILLISECOND));

        assertThat(now).hasValue(expectedMillis * MILLISECOND);
    }
}
