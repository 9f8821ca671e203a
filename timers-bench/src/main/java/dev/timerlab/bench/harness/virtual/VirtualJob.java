package dev.timerlab.bench.harness.virtual;

import dev.timerlab.bench.harness.subject.Plugin;
import dev.timerlab.bench.harness.subject.SubjectKind;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.harness.workload.WorkloadSource;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;

/**
 * What a child JVM is told: one cell, and how long it may take over it.
 *
 * @param pluginJar empty unless the queue is a plugin's
 */
public record VirtualJob(
        String queue, WorkloadSource source, int size, long seed, int timeLimitSeconds, String pluginJar) {
    /** One word, safe on any command line. It is not JSON so that a timed JVM loads as little as it can. */
    public String encode() {
        String fields = String.join(
                "\0",
                queue,
                source.name(),
                source.traceFile(),
                source.traceFormat(),
                Integer.toString(size),
                Long.toString(seed),
                Integer.toString(timeLimitSeconds),
                pluginJar);
        return Base64.getUrlEncoder().encodeToString(fields.getBytes(StandardCharsets.UTF_8));
    }

    static VirtualJob decode(String word) {
        String[] fields = new String(Base64.getUrlDecoder().decode(word), StandardCharsets.UTF_8).split("\0", -1);
        return new VirtualJob(
                fields[0],
                new WorkloadSource(fields[1], fields[2], fields[3]),
                Integer.parseInt(fields[4]),
                Long.parseLong(fields[5]),
                Integer.parseInt(fields[6]),
                fields[7]);
    }

    Trial trial() {
        SubjectKind kind = Subjects.named(queue, pluginJar.isEmpty() ? null : Plugin.open(Path.of(pluginJar)));
        return new Trial(kind, source.load(), size, seed);
    }
}
