package dev.timerlab.bench.harness.subject;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.TimerQueue;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.queue.BinaryHeap;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginTest {
    @TempDir
    Path folder;

    @Test
    void listsOnlyUsableQueuesAndSaysWhatIsWrongWithOthers() throws IOException {
        Plugin plugin = open(Map.of(
                "Good", Jars.queue("Good", "public static class Inner extends Good {}"),
                "Abstract", "package my; public abstract class Abstract extends Good {}",
                "Hidden", "package my; class Hidden extends Good {}",
                "Sized", "package my; public class Sized extends Good { public Sized(int size) {} }",
                "Other", "package my; public class Other { static { System.exit(9); } }"));
        assertThat(plugin.queues()).containsExactly("my.Good", "my.Good$Inner");
        assertThat(plugin.queue("my.Good.Inner").createQueue().getClass().getName())
                .isEqualTo("my.Good$Inner");
        assertThat(plugin.queue("Good").createQueue().size()).isZero();
        assertRefused(() -> plugin.queue("my.Abstract").createQueue(), "is abstract");
        assertRefused(() -> plugin.queue("my.Hidden").createQueue(), "is not public");
        assertRefused(() -> plugin.queue("my.Sized").createQueue(), "no public constructor without arguments");
        assertRefused(() -> plugin.queue("my.Other").createQueue(), "does not implement dev.timerlab.TimerQueue");
        assertRefused(() -> plugin.queue("my.Typo").createQueue(), "choose from my.Good, my.Good$Inner");
    }

    @Test
    void refusesWhatIsNotAJar() throws IOException {
        assertRefused(() -> Plugin.open(folder.resolve("none.jar")), "no such file");
        assertRefused(() -> Plugin.open(folder), "is not a jar");
        Path jar = open(Map.of("Good", Jars.queue("Good", ""))).jar();
        assertRefused(() -> Plugin.open(folder.resolve("Good.java")), "is not a jar");
        Files.write(jar, Arrays.copyOf(Files.readAllBytes(jar), 200));
        assertRefused(() -> Plugin.open(jar), "damaged");
    }

    @Test
    void namesANewerJava() throws IOException {
        Path classes = Jars.compile(folder, Map.of("Good", Jars.queue("Good", "")));
        byte[] bytes = Files.readAllBytes(classes.resolve("my/Good.class"));
        bytes[7] = 120;
        Files.write(classes.resolve("my/Good.class"), bytes);
        Plugin plugin = Plugin.open(Jars.pack(classes));
        assertRefused(plugin::queues, "newer Java");
        assertRefused(() -> plugin.queue("my.Good").createQueue(), "newer Java");
    }

    @Test
    void namesAMissingDependencyButIgnoresOneThatNoQueueNeeds() throws IOException {
        Path classes = Jars.compile(
                folder,
                Map.of(
                        "Needy", Jars.queue("Needy", "Object helper = new Lost();"),
                        "Lost", "package my; class Lost {}",
                        "Optional", "package my; public class Optional extends Lost {}"));
        Files.delete(classes.resolve("my/Lost.class"));
        Plugin plugin = Plugin.open(Jars.pack(classes));
        assertThat(plugin.queues()).containsExactly("my.Needy");
        assertRefused(() -> plugin.queue("my.Needy").createQueue(), "needs the class my.Lost");
    }

    @Test
    void aBundledCopyOfTheLibraryDoesNoHarm() throws IOException {
        Path classes = Jars.compile(folder, Map.of("Good", Jars.queue("Good", "")));
        for (Class<?> type = BinaryHeap.class; type != Object.class; type = type.getSuperclass()) {
            bundle(type, classes);
        }
        bundle(TimerQueue.class, classes);
        Plugin plugin = Plugin.open(Jars.pack(classes));
        assertThat(plugin.queues()).containsExactly("my.Good");
        assertThat(plugin.queue("BinaryHeap").type())
                .isNotEqualTo(BinaryHeap.class)
                .isAssignableTo(TimerQueue.class);
    }

    @Test
    void theDigestFollowsTheBytes() throws IOException {
        Plugin plugin = open(Map.of("Good", Jars.queue("Good", "")));
        assertThat(Plugin.open(Files.copy(plugin.jar(), folder.resolve("copy.jar")))
                        .digest())
                .isEqualTo(plugin.digest())
                .hasSize(64);
        assertThat(open(Map.of("Good", Jars.queue("Good", "int more;"))).digest())
                .isNotEqualTo(plugin.digest());
    }

    private Plugin open(Map<String, String> sources) throws IOException {
        return Plugin.open(Jars.pack(Jars.compile(folder, sources)));
    }

    private static void bundle(Class<?> type, Path classes) throws IOException {
        String file = type.getName().replace('.', '/') + ".class";
        Files.createDirectories(classes.resolve(file).getParent());
        try (InputStream in = type.getResourceAsStream("/" + file)) {
            Files.copy(in, classes.resolve(file));
        }
    }

    private static void assertRefused(ThrowingCallable call, String why) {
        assertThatThrownBy(call).isInstanceOf(BadInputException.class).hasMessageContaining(why);
    }
}
