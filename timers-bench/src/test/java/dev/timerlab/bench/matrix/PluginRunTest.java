package dev.timerlab.bench.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Role;
import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.harness.subject.Plugin;
import dev.timerlab.bench.harness.virtual.CheckResult;
import dev.timerlab.bench.plan.Experiment;
import dev.timerlab.bench.plan.Planner;
import dev.timerlab.bench.plan.Request;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Passes;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.Status;
import dev.timerlab.bench.verify.Finding;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A plugin's way through a run, with scripted JVMs. */
class PluginRunTest {
    private static final String MINE = Mine.class.getName();

    private final StringWriter out = new StringWriter();
    private final List<String> steps = new ArrayList<>();

    @TempDir
    Path temp;

    private Path jar;

    @BeforeEach
    void packTheQueue() throws IOException {
        jar = temp.resolve("mine.jar");
        pack("first");
    }

    @Test
    void aJarsQueuesJoinThePresetsAndAreVerifiedOnceBeforeAnyTiming() {
        Run run = run(request(), true, false);
        assertThat(steps).startsWith("verify " + MINE).containsOnlyOnce("verify " + MINE);
        assertThat(run.cells()).hasSize(8).allMatch(result -> result.status() == Status.OK);
        assertThat(run.info().plan().subjects().get(3).role()).isEqualTo(Role.PLUGIN);
        assertThat(temp.resolve("run/run.json")).content().contains("mine.jar").doesNotContain(temp.toString());
    }

    @Test
    void aQueueThatFailsIsNeverTimedAndFailsTheRun() {
        Run run = run(request().queues("Mine", "radix-wheel"), false, false);
        assertThat(steps).filteredOn(step -> step.contains(MINE)).containsExactly("verify " + MINE);
        assertThat(run.cells())
                .extracting(CellResult::status)
                .containsExactly(Status.FAILED, Status.OK, Status.FAILED, Status.OK);
        assertThat(Matrix.hasFailed(run)).isTrue();
        assertThat(out.toString()).contains("the finding");
    }

    @Test
    void resumingNeedsTheSameJar() throws IOException {
        Run first = run(request(), true, false);
        steps.clear();
        assertThat(run(request(), true, true)).isEqualTo(first);
        assertThat(steps).isEmpty();
        assertThatThrownBy(() -> Experiment.of(first.info().plan())).hasMessageContaining("give its options again");
        pack("second");
        assertThatThrownBy(() -> run(request(), true, true)).hasMessageContaining("the jar has changed");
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
        assertThat(new ForkedJvms(experiment).probe(experiment.plan().groups().get(0), MINE))
                .extracting("value.profile.workload")
                .isEqualTo("hold[mean=2s]");
    }

    @Test
    void aClassFromAHostsOwnLoaderIsFoundByItsJar() {
        assertThat(ChildJvm.classPath(Plugin.open(jar).queueClass(MINE))).isEqualTo(jar.toString());
        assertThat(ChildJvm.classPath(Mine.class)).isEqualTo(System.getProperty("java.class.path"));
    }

    private Request request() {
        return Request.preset("smoke").workloads("hold", "rpc").plugin(jar);
    }

    private void pack(String comment) throws IOException {
        String file = MINE.replace('.', '/') + ".class";
        try (JarOutputStream zip = new JarOutputStream(Files.newOutputStream(jar));
                InputStream code = Mine.class.getResourceAsStream("/" + file)) {
            zip.setComment(comment);
            zip.putNextEntry(new JarEntry(file));
            code.transferTo(zip);
        }
    }

    private Run run(Request request, boolean passes, boolean resume) {
        Experiment experiment = Planner.plan(request);
        RunFolder folder = new RunFolder(temp.resolve("run"));
        Jvms jvms = new Jvms() {
            @Override
            public Finding verify(String queue) {
                steps.add("verify " + queue);
                return new Finding(passes, "the finding");
            }

            @Override
            public Outcome<CheckResult> probe(Group group, String queue) {
                steps.add("check " + queue);
                return new Outcome.Done<>(new CheckResult(new Passes(1, 0, 40, 900, 800, 0, 0, 0), null));
            }

            @Override
            public Outcome<Fork> time(Group group, String queue) {
                steps.add("time " + queue);
                ObjectNode json = new ObjectMapper().createObjectNode();
                json.putObject("primaryMetric").putObject("scorePercentiles");
                return new Outcome.Done<>(new Fork(50, json));
            }
        };
        try (FolderClaim claim = new FolderClaim(folder)) {
            Progress progress = new Progress(experiment, new PrintWriter(out), new PrintWriter(Writer.nullWriter()));
            return new Matrix(Start.of(experiment, claim, resume), folder, jvms, progress).finish();
        }
    }
}
