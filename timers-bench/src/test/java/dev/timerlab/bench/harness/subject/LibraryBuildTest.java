package dev.timerlab.bench.harness.subject;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.TimerQueues;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Role;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryBuildTest {
    private static final String REGISTRY = """
            package dev.timerlab;
            public class TimerQueues {
                public static java.util.List<String> names() { return java.util.List.of("hashed-wheel"); }
                public static TimerQueue<?> create(String name) { return new dev.timerlab.queue.HashedWheel(0, 7, 2); }
            }""";

    /** A wheel that can be told from the real one, because it multiplies its tick. */
    private static final String WHEEL = """
            package dev.timerlab.queue;
            import dev.timerlab.bench.verify.*;
            public class HashedWheel extends QuirkyQueue<Object> {
                private final long tick;
                public HashedWheel(int capacity, long tick, int slots) { super(Quirk.NONE); this.tick = tick; }
                public long resolution() { return %d * tick; }
            }""";

    @TempDir
    Path folder;

    @Test
    void queuesComeFromTheBuildWithItsOwnDefaults() throws IOException {
        Path classes = build("a", 3);
        for (Path build : new Path[] {classes, Jars.pack(classes)}) {
            assertThat(resolution("hashed-wheel[build=x]", build)).isEqualTo(21);
            assertThat(resolution("hashed-wheel[tick=1024ns build=x]", build)).isEqualTo(3072);
        }
    }

    @Test
    void theDescriptionDependsOnTheQueueClassesAlone() throws IOException {
        Path classes = build("a", 3);
        String description = description(classes);
        assertThat(description).matches("one wheel, any number of laps \\(build \\p{XDigit}{16}\\)");
        Files.writeString(classes.resolve("dev/timerlab/TimerQueue.class"), "the tool's interface is used instead");
        assertThat(description(Jars.pack(classes))).isEqualTo(description);
        assertThat(resolution("hashed-wheel", classes)).isEqualTo(21);
        assertThat(description(build("b", 5))).isNotEqualTo(description);
    }

    @Test
    void everyQueueOfThisBuildRunsUnderALabelThatComesLast() throws URISyntaxException {
        Path build = Path.of(TimerQueues.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        SubjectKind wheel = Subjects.fromBuild("Hashed-Wheel[Build=After slots=64 tick=1000us]", build);
        assertThat(wheel.name()).isEqualTo("hashed-wheel[tick=1ms slots=64 build=After]");
        assertThat(wheel.info().role()).isEqualTo(Role.LIBRARY);
        assertThat(wheel.create(Load.UNKNOWN).resolution()).isEqualTo(1 << 19);
        assertThat(resolution("radix-wheel[tick=2ms]", build)).isEqualTo(1 << 20);
        for (String name : TimerQueues.names()) {
            Subject subject = Subjects.fromBuild(name + "[build=x]", build).create(Load.UNKNOWN);
            subject.arm(subject.addOwner(), 5);
            assertThat(subject.expire(1 << 21, 9)).isOne();
        }
    }

    @Test
    void aTickForTheDefaultQueueNeedsABuildThatHasOne() throws IOException {
        String registry =
                REGISTRY.replace("hashed-wheel", "radix-wheel").replace("HashedWheel(0, 7, 2)", "RadixWheel()");
        String exact = """
                package dev.timerlab.queue;
                import dev.timerlab.bench.verify.*;
                public class RadixWheel extends QuirkyQueue<Object> {
                    public RadixWheel() { super(Quirk.NONE); }
                }""";
        Path old = Jars.compile(folder.resolve("old"), Map.of("TimerQueues", registry, "RadixWheel", exact));
        assertThat(resolution("radix-wheel[tick=1ns]", old)).isOne();
        assertRefused("radix-wheel[tick=2ms]", old, "radix-wheel takes no tick in the build");
    }

    @Test
    void whatIsNotABuildIsRefusedWithTheReason() throws IOException {
        assertRefused("hashed-wheel", folder.resolve("none.jar"), "no such file");
        assertRefused("hashed-wheel", folder, "has no class dev.timerlab.TimerQueues");
        assertRefused("hashed-wheel", Files.writeString(folder.resolve("a.jar"), "text"), "not a jar file");
        assertRefused("hashed-wheel", Files.writeString(folder.resolve("a.txt"), ""), "not a jar file");
        Path classes = build("a", 3);
        assertRefused("netty-heap[build=x]", classes, "has no queue 'netty-heap'; choose from hashed-wheel");
        assertRefused("hashed-wheel[tock=1]", classes, "no parameter 'tock'");
        // The tool's class of the same name must not stand in for a missing one.
        Files.delete(classes.resolve("dev/timerlab/queue/HashedWheel.class"));
        assertRefused("hashed-wheel", classes, "cannot load the queues of");
    }

    private Path build(String name, int factor) throws IOException {
        return Jars.compile(
                folder.resolve(name), Map.of("TimerQueues", REGISTRY, "HashedWheel", WHEEL.formatted(factor)));
    }

    private static long resolution(String name, Path build) {
        return Subjects.fromBuild(name, build).create(Load.UNKNOWN).resolution();
    }

    private static String description(Path build) {
        return Subjects.fromBuild("hashed-wheel", build).info().description();
    }

    private static void assertRefused(String name, Path build, String reason) {
        assertThatThrownBy(() -> resolution(name, build))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(reason);
    }
}
