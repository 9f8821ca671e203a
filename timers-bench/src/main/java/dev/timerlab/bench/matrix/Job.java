package dev.timerlab.bench.matrix;

import dev.timerlab.bench.subject.SubjectKind;
import dev.timerlab.bench.subject.Subjects;
import java.nio.charset.StandardCharsets;
import java.util.Base64;

/** What a child JVM is told: one cell, and how long it may take over it. */
record Job(String queue, WorkloadSource source, int size, long seed, int timeLimitSeconds) {
    /** One word, safe on any command line. It is not JSON so that a timed JVM loads as little as it can. */
    String encode() {
        String fields = String.join(
                "\0",
                queue,
                source.name(),
                source.traceFile(),
                source.traceFormat(),
                Integer.toString(size),
                Long.toString(seed),
                Integer.toString(timeLimitSeconds));
        return Base64.getUrlEncoder().encodeToString(fields.getBytes(StandardCharsets.UTF_8));
    }

    static Job decode(String word) {
        String[] fields = new String(Base64.getUrlDecoder().decode(word), StandardCharsets.UTF_8).split("\0", -1);
        return new Job(
                fields[0],
                new WorkloadSource(fields[1], fields[2], fields[3]),
                Integer.parseInt(fields[4]),
                Long.parseLong(fields[5]),
                Integer.parseInt(fields[6]));
    }

    Trial trial() {
        SubjectKind kind = Subjects.named(queue);
        return new Trial(kind, source.load(), size, seed);
    }
}
