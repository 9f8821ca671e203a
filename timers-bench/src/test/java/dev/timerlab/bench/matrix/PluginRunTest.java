package dev.timerlab.bench.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Role;
import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.harness.subject.Plugin;
import dev.timerlab.bench.plan.Experiment;
import dev.timerlab.bench.plan.Planner;
import dev.timerlab.bench.plan.Request;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.Status;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A plugin's way through a run, with a real verification and scripted timing. */
class PluginRunTest {
    private static final String MINE = Mine.class.getName();

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private List<String> steps = List.of();

    @TempDir
    Path temp;

    private Path jar;

    @BeforeEach
    void packTheQueue() throws IOException {
        jar = temp.resolve("mine.jar");
        pack(Mine.class, "first");
    }

    @Test
    void aJarsQueuesJoinThePresetsAndAreVerifiedOnceBeforeAnyTiming() {
        Run run = run(request(), false);

        assertThat(err.toString()).containsOnlyOnce("Verifying " + MINE);
        assertThat(run.cells()).hasSize(8).allMatch(result -> result.status() == Status.OK);
        assertThat(run.info().plan().subjects().get(3).role()).isEqualTo(Role.PLUGIN);
        assertThat(temp.resolve("run/run.json")).content().contains("mine.jar").doesNotContain(temp.toString());
    }

    @Test
    void aQueueThatFailsIsNeverTimedAndFailsTheRun() throws IOException {
        pack(Forgetful.class, "");
        Run run = run(request().queues("Forgetful", "radix-wheel"), false);

        assertThat(steps).noneMatch(step -> step.contains("Forgetful"));
        assertThat(run.cells())
                .extracting(CellResult::status)
                .containsExactly(Status.FAILED, Status.OK, Status.FAILED, Status.OK);
        assertThat(run.hasFailed()).isTrue();
        assertThat(out.toString()).contains("Forgetful");
    }

    @Test
    void resumingNeedsTheSameJar() throws IOException {
        Run first = run(request(), false);
        assertThat(run(request(), true)).isEqualTo(first);
        assertThat(steps).isEmpty();
        assertThatThrownBy(() -> Experiment.of(first.info().plan())).hasMessageContaining("give its options again");
        pack(Mine.class, "second");
        assertThatThrownBy(() -> run(request(), true)).hasMessageContaining("the jar has changed");
    }

    @Test
    void aJarOfWhichNothingIsChosenIsRefused() {
        assertThatThrownBy(() -> Planner.plan(request().queues("radix-wheel")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("add one of " + MINE);
    }

    @Test
    void aChildJvmChecksTheQueueFromTheJar() {
        Experiment experiment = Planner.plan(request().queues("Mine").set("mean=2s"));
        Group group = experiment.plan().groups().get(0);

        assertThat(suite(experiment).check(group, group.cells()).values())
                .singleElement()
                .extracting("value.profile.workload")
                .isEqualTo("hold[mean=2s]");
    }

    @Test
    void aClassFromAHostsOwnLoaderIsFoundByItsJar() {
        assertThat(ChildJvm.classPath(Plugin.open(jar).queue(MINE).type())).isEqualTo(jar.toString());
        assertThat(ChildJvm.classPath(Mine.class)).isEqualTo(System.getProperty("java.class.path"));
    }

    private Request request() {
        return Request.preset("smoke").workloads("hold", "rpc").plugin(jar);
    }

    private void pack(Class<?> queue, String comment) throws IOException {
        String file = queue.getName().replace('.', '/') + ".class";
        try (JarOutputStream zip = new JarOutputStream(Files.newOutputStream(jar));
                InputStream code = Mine.class.getResourceAsStream("/" + file)) {
            zip.setComment(comment);
            zip.putNextEntry(new JarEntry(file));
            code.transferTo(zip);
            if (queue != Mine.class) {
                zip.putNextEntry(new JarEntry(MINE.replace('.', '/') + ".class"));
                try (InputStream base = Mine.class.getResourceAsStream("Mine.class")) {
                    base.transferTo(zip);
                }
            }
        }
    }

    private VirtualSuite suite(Experiment experiment) {
        return new VirtualSuite(experiment, new PrintWriter(out), new PrintWriter(err));
    }

    private Run run(Request request, boolean resume) {
        ScriptedSuite suite = new ScriptedSuite(suite(Planner.plan(request)));
        steps = suite.steps;
        return suite.run(temp.resolve("run"), resume);
    }
}
