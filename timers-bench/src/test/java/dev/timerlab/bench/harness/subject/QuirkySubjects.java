package dev.timerlab.bench.harness.subject;

import dev.timerlab.bench.verify.Quirk;
import dev.timerlab.bench.verify.QuirkyQueue;

/** Gives tests in other packages a subject with a planted fault. */
public final class QuirkySubjects {
    private QuirkySubjects() {}

    public static Subject of(Quirk quirk) {
        return new QueueSubject(new QuirkyQueue<>(quirk));
    }
}
