package dev.timerlab.agent.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.agent.hook.Hook;
import dev.timerlab.agent.tracking.Reporter;
import dev.timerlab.agent.tracking.Service;
import dev.timerlab.agent.tracking.ServiceKind;
import dev.timerlab.agent.tracking.Services;
import dev.timerlab.agent.tracking.TaskClasses;
import dev.timerlab.internal.recording.Event;
import dev.timerlab.internal.recording.RecordingWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Reports events as hooks would, and reads the files. */
@Timeout(120)
class TraceFolderTest {
    private static final ServiceKind KIND = new ServiceKind() {
        @Override
        public String name() {
            return "test";
        }

        @Override
        public List<Hook> hooks() {
            return List.of();
        }
    };

    private final Services services = new Services();
    private final Summary summary = new Summary();
    private final List<Object> alive = new ArrayList<>();

    @TempDir
    private Path dir;

    private TraceFolder traces;
    private RecordingWriter writer;
    private Reporter reporter;

    @BeforeEach
    void start() throws IOException {
        TaskClasses tasks = new TaskClasses();
        traces = new TraceFolder(new OutputFolder(dir), services, tasks, summary, 16, List.of());
        writer = new RecordingWriter("test", 1 << 15, Long.MAX_VALUE, new RecordingWriter.Destination() {
            @Override
            public void accept(Event event, int service, long time, long timer, long value, int task)
                    throws IOException {
                traces.accept(event, service, time, timer, value, task);
            }

            @Override
            public boolean flush() throws IOException {
                traces.flush(0);
                return true;
            }

            @Override
            public long size() {
                return traces.size();
            }

            @Override
            public void end(String problem) throws IOException {
                traces.end(0, List.of("a last note"));
            }
        });
        reporter = new Reporter(writer, services, tasks, System.nanoTime());
        writer.start();
    }

    @Test
    void servicesThatTakeTurnsGetTheirOwnRowsInOrder() throws IOException {
        List<Service> both = List.of(newService(), newService());
        for (int key = 0; key < 100; key++) {
            set(both.get(key % 2), key);
        }
        writer.close();
        assertThat(timers(2, "schedule"))
                .isEqualTo(
                        IntStream.range(0, 50).mapToObj(i -> "t" + (2 * i + 1)).toList());
        assertThat(dir.resolve("Object-2.csv"))
                .content()
                .containsOnlyOnce("service.kind=test")
                .containsOnlyOnce("task.1=" + getClass().getName() + ",")
                .containsSubsequence("a last note", ",end,");
    }

    @Test
    void aCancelFindsItsServiceOrGoesToAllThatMayHaveIt() throws IOException {
        set(newService(), 1);
        set(newService(), 2);
        reporter.reportInAny(Event.CANCEL, KIND, 2);
        reporter.reportInAny(Event.CANCEL, KIND, 99);
        reporter.reportInAny(Event.FIRE, KIND, 98);
        writer.close();
        assertThat(timers(1, "cancel")).containsExactly("t99");
        assertThat(timers(2, "cancel")).containsExactly("t2", "t99");
        assertThat(dir.resolve("Object-1.csv")).content().doesNotContain("fire");
    }

    @Test
    void theSummaryCountsNeitherAStaleCancelNorOneThatLostItsRace() {
        Service service = newService();
        IntStream.range(1, 5).forEach(key -> set(service, key));
        reporter.report(Event.FIRE, service, 1);
        reporter.report(Event.CANCEL, service, 1);
        reporter.report(Event.CANCEL, service, 2);
        reporter.report(Event.FIRE, service, 2);
        reporter.report(Event.CANCEL, service, 3);
        reporter.report(Event.CANCEL, service, 3);
        writer.close();
        assertThat(summary.whole()).containsPattern("Object-1.csv +4 +2 +1 ");
    }

    @Test
    void aServiceThatHasEndedMakesRoomAndOneThatFindsNoneIsNoted() throws InterruptedException {
        IntStream.range(0, Services.MOST_OPEN).forEach(i -> newService());
        assertThat(traces.hasLeftOut()).isFalse();
        assertThat(newService()).isNull();
        assertThat(traces.hasLeftOut()).isTrue();

        reporter.ended(alive.get(0));
        Service later;
        while ((later = newService()) == null) {
            Thread.sleep(10);
        }
        set(later, 1);
        writer.close();
        assertThat(dir).isDirectoryContaining("glob:**Object-1.csv");
    }

    @Test
    void aFileOfAnotherJvmIsKept() throws IOException {
        Files.writeString(dir.resolve("Object-1.csv"), "earlier");
        set(newService(), 1);
        writer.close();
        assertThat(dir.resolve("Object-1.csv")).hasContent("earlier");
        assertThat(summary.whole()).contains("Object-1-2.csv");
    }

    private Service newService() {
        alive.add(new Object());
        return reporter.inUse(KIND, alive.get(alive.size() - 1));
    }

    private void set(Service service, long key) {
        Runnable task = () -> {};
        long now = System.nanoTime();
        reporter.scheduled(service, now, key, now, 1000, task);
    }

    private List<String> timers(int trace, String op) throws IOException {
        return Files.readAllLines(dir.resolve("Object-" + trace + ".csv")).stream()
                .map(line -> line.split(",", -1))
                .filter(cells -> cells[1].equals(op))
                .map(cells -> cells[2])
                .toList();
    }
}
