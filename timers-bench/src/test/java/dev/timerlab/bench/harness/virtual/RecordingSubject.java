package dev.timerlab.bench.harness.virtual;

import dev.timerlab.bench.harness.subject.Expiry;
import dev.timerlab.bench.harness.subject.Subject;
import java.util.ArrayList;
import java.util.List;

/** A subject that passes everything on to another and lists what fires. Tests plant faults by overriding it. */
class RecordingSubject implements Subject {
    record Firing(int owner, long time) {}

    final List<Firing> firings = new ArrayList<>();
    private final Subject subject;

    RecordingSubject(Subject subject) {
        this.subject = subject;
    }

    @Override
    public void onExpiry(Expiry expiry) {
        subject.onExpiry((owner, now) -> {
            firings.add(new Firing(owner, now));
            return expiry.fired(owner, now);
        });
    }

    @Override
    public int addOwner() {
        return subject.addOwner();
    }

    @Override
    public void replaceOwner(int owner) {
        subject.replaceOwner(owner);
    }

    @Override
    public void arm(int owner, long deadline) {
        subject.arm(owner, deadline);
    }

    @Override
    public boolean cancel(int owner) {
        return subject.cancel(owner);
    }

    @Override
    public int size() {
        return subject.size();
    }

    @Override
    public long resolution() {
        return subject.resolution();
    }

    @Override
    public long retainedBytes() {
        return subject.retainedBytes();
    }

    @Override
    public long nextPollTime() {
        return subject.nextPollTime();
    }

    @Override
    public int expire(long now, int limit) {
        return subject.expire(now, limit);
    }
}
