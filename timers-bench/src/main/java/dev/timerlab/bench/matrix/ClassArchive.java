package dev.timerlab.bench.matrix;

import dev.timerlab.bench.harness.Answer;
import dev.timerlab.bench.harness.ChildJob;
import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.harness.ChildMain;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.harness.virtual.CheckJob;
import dev.timerlab.bench.harness.virtual.TimingJob;
import dev.timerlab.bench.harness.virtual.VirtualJob;
import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * A class-data archive of what a fork loads, which spares each short-lived JVM most of its start-up. It is made on first
 * use, and lasts as long as this JVM.
 */
final class ClassArchive {
    /** The flags with which a JVM uses it. The JDK archives only classes from jars, so there are none in a development build. */
    static final List<String> FLAGS = make();

    /** A small check and a small fork. */
    private record Rehearsal() implements ChildJob {
        @Override
        public void run(ChildMain parent) throws InterruptedException {
            VirtualJob job = new VirtualJob(Subjects.DEFAULT, "request-timeout", null, 10, 1, "", "");
            new CheckJob(job).run(parent);
            new TimingJob(job, 0, 1, true).run(parent);
        }
    }

    private ClassArchive() {}

    private static List<String> make() {
        File archive = new File(System.getProperty("java.io.tmpdir"), "timerlab-" + UUID.randomUUID() + ".jsa");
        archive.deleteOnExit();
        List<String> flags = new ArrayList<>(TimingJob.FLAGS);
        flags.addAll(CheckJob.FLAGS);
        flags.add("-XX:ArchiveClassesAtExit=" + archive);
        try (ChildJvm child = new ChildJvm(flags, new Rehearsal(), Duration.ofMinutes(1))) {
            while (child.receive(Object.class) instanceof Answer.Given<Object>) {
                child.send(TimingJob.Turn.YOURS);
            }
        }
        return archive.isFile() ? List.of("-XX:SharedArchiveFile=" + archive) : List.of();
    }
}
