package dev.timerlab.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import dev.timerlab.loop.Clock;
import dev.timerlab.loop.TimerLoop;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.channels.Selector;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimerFdTest {
    private final Clock clock = Clock.system();

    @ParameterizedTest
    @CsvSource({"os.name, Mac OS X", "os.arch, riscv64"})
    void anotherPlatformIsRefusedByNameAndLeaksNothing(String property, String value) throws Exception {
        Support.unix();
        String real = System.setProperty(property, value);
        try {
            assertThat(TimerFdWaiter.isSupported()).isFalse();
            Support.assertLeavesNothingOpen(
                    () -> assertThatThrownBy(() -> IoLoop.open(TimerLoop.builder(), Waiting.TIMERFD))
                            .isInstanceOf(UnsupportedOperationException.class)
                            .hasMessageContainingAll("timerfd needs Linux", value));
        } finally {
            System.setProperty(property, real);
        }
    }

    @Test
    void aThreadThatCannotStartIsReportedAndLeaksNothing() throws Exception {
        assumeTrue(TimerFdWaiter.isSupported());
        Support.assertLeavesNothingOpen(() -> {
            try (Selector selector = Selector.open()) {
                return assertThatThrownBy(() -> new TimerFdThread(clock, selector, task -> Support.unstartableThread()))
                        .isInstanceOf(OutOfMemoryError.class);
            }
        });
    }

    @Test
    void aWaitAllocatesNothing() {
        assumeTrue(TimerFdWaiter.isSupported());
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (TimerFdWaiter waiter = new TimerFdWaiter(clock)) {
            long allocated = 0;
            for (int round = 0; round < 2; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < 1000; i++) {
                    waiter.await(clock.now() + 20_000);
                }
                allocated = threads.getCurrentThreadAllocatedBytes() - before;
            }
            assertThat(allocated).isLessThan(1000);
        }
    }

    @Test
    void itsDescriptorsCloseOnExec() throws IOException {
        assumeTrue(TimerFdWaiter.isSupported());
        Set<Path> before = anonymousDescriptors();
        TimerFdWaiter waiter = new TimerFdWaiter(clock);
        try (waiter) {
            Set<Path> opened = anonymousDescriptors();
            opened.removeAll(before);
            assertThat(opened).hasSize(3);
            for (Path fd : opened) {
                String flags = Files.readAllLines(Path.of("/proc/self/fdinfo").resolve(fd))
                        .get(1);
                assertThat(Integer.parseInt(flags.replace("flags:", "").strip(), 8) & 02000000)
                        .isNotZero();
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "0, -9223372036854775808, -1",
        "5, 5, -1",
        "0, 1, 1",
        "0, 900000, 1",
        "0, 1000000, 1",
        "0, 1000001, 2",
        "0, 9223372036854775806, 9223372036855",
        "5, 9223372036854775807, 0",
        "-5, 9223372036854775806, 0"
    })
    void withoutItASelectorsTimeoutIsRoundedUpAndIsZeroOnlyForNever(long now, long deadline, long timeout) {
        assertThat(SelectTimer.inMilliseconds(() -> now).timeoutFor(deadline)).isEqualTo(timeout);
    }

    private static Set<Path> anonymousDescriptors() throws IOException {
        Set<Path> found = new HashSet<>();
        try (Stream<Path> links = Files.list(Path.of("/proc/self/fd"))) {
            for (Path link : links.toList()) {
                try {
                    if (Files.readSymbolicLink(link).toString().startsWith("anon_inode:")) {
                        found.add(link.getFileName());
                    }
                } catch (NoSuchFileException closedMeanwhile) {
                    // It was one of the JVM's own.
                }
            }
        }
        return found;
    }
}
