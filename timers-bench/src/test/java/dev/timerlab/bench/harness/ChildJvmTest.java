package dev.timerlab.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.result.Status;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChildJvmTest {
    private static final List<String> FLAGS = List.of("-Xmx32m", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError");
    private static final Duration LIMIT = Duration.ofMinutes(2);

    private enum Job implements ChildJob {
        ECHO,
        THROW,
        THROW_ELSEWHERE,
        EXIT,
        FILL,
        SPIN,
        START_ANOTHER;

        @Override
        public void run(ChildMain parent) throws InterruptedException {
            switch (this) {
                case ECHO -> {
                    while (true) {
                        System.out.println("noise ".repeat(50_000));
                        parent.send(parent.receive(String.class) + "!");
                    }
                }
                case THROW -> throw new IllegalStateException("why");
                case THROW_ELSEWHERE -> {
                    new Thread(() -> List.of().iterator().next()).start();
                    parent.receive(String.class);
                }
                case EXIT -> System.exit(7);
                case FILL -> parent.send(new long[1 << 28].length);
                case SPIN -> {
                    parent.send("started");
                    while (true) {
                        Thread.onSpinWait();
                    }
                }
                case START_ANOTHER -> {
                    ChildJvm grandchild = new ChildJvm(FLAGS, SPIN, LIMIT);
                    grandchild.receive(String.class);
                    parent.send(grandchild.pid());
                    parent.receive(String.class);
                }
            }
        }
    }

    @Test
    void answersStayApartFromWhatTheChildPrints() {
        try (ChildJvm child = new ChildJvm(FLAGS, Job.ECHO, LIMIT)) {
            for (String word : List.of("one", "Größe")) {
                child.send(word);
                assertThat(child.receive(String.class)).isEqualTo(new Answer.Given<>(word + "!"));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "THROW, FAILED, java.lang.IllegalStateException: why",
        "THROW_ELSEWHERE, FAILED, java.util.NoSuchElementException",
        "EXIT, FAILED, its JVM exited with status 7",
        "FILL, OUT_OF_MEMORY, ran out of heap"
    })
    void aChildThatGivesNoAnswerSaysWhy(Job job, Status status, String detail) {
        assertThat(ChildJvm.call(FLAGS, job, LIMIT, String.class)).isEqualTo(new Answer.Ended<>(status, detail));
    }

    @Test
    void aJvmThatCannotStartIsQuoted() {
        assertThat(ChildJvm.call(List.of("-XX:+NoSuchFlag"), Job.ECHO, LIMIT, String.class)
                        .toString())
                .contains("NoSuchFlag");
    }

    @Test
    void aBusyChildIsKilledAtItsLimit() {
        try (ChildJvm child = new ChildJvm(FLAGS, Job.SPIN, LIMIT)) {
            child.receive(String.class);
            child.allow(Duration.ofMillis(1));

            assertThat(child.receive(String.class)).hasFieldOrPropertyWithValue("status", Status.TIMEOUT);
        }
    }

    @Test
    void aSignalIsNotBlamedOnTheSubject() {
        try (ChildJvm child = new ChildJvm(FLAGS, Job.SPIN, LIMIT)) {
            child.receive(String.class);
            ProcessHandle.of(child.pid()).orElseThrow().destroyForcibly();

            assertThat(child.receive(String.class)).hasFieldOrPropertyWithValue("signalled", true);
        }
    }

    @Test
    void aBusyChildEndsWhenItsParentIsKilled() {
        ProcessHandle grandchild;
        try (ChildJvm child = new ChildJvm(FLAGS, Job.START_ANOTHER, LIMIT)) {
            grandchild = ProcessHandle.of(((Answer.Given<Long>) child.receive(Long.class)).value())
                    .orElseThrow();
        }

        assertThat(grandchild.onExit()).succeedsWithin(LIMIT);
    }
}
