package dev.timerlab.bench.advice;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.harness.subject.LibraryQueue;
import dev.timerlab.bench.harness.subject.Subjects;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The library's queue to use.
 *
 * @param field every candidate that was timed, cheapest first
 */
record Choice(Score pick, List<Score> field) {
    /**
     * Keeps the default unless another of the library's queues beats it. Of those that do, and that tie with the
     * cheapest, it takes an exact one before a coarse one, and then the smallest.
     */
    static Optional<Choice> of(List<Score> field) {
        Optional<Score> byDefault = find(field, Subjects.DEFAULT);
        List<Score> better = field.stream()
                .filter(score -> score.role() == Role.LIBRARY
                        && byDefault.map(score::beats).orElse(true))
                .toList();
        return better.stream()
                .filter(score -> score.ties(better.get(0)))
                .min(Comparator.comparing((Score score) -> !score.exact())
                        .thenComparingDouble(score -> score.passes().retainedBytesPerTimer()))
                .or(() -> byDefault)
                .map(pick -> new Choice(pick, field));
    }

    Optional<Score> find(String name) {
        return find(field, name);
    }

    List<Score> ties() {
        return field.stream()
                .filter(score -> !score.equals(pick) && score.ties(pick))
                .toList();
    }

    Optional<Score> winningPeer() {
        return field.stream()
                .filter(score -> score.role() == Role.PEER && score.beats(pick))
                .findFirst();
    }

    /** The choice among the exact queues alone. */
    Optional<Choice> exact() {
        return of(field.stream().filter(Score::exact).toList());
    }

    String java() {
        return "TimerQueue<Runnable> timers = "
                + LibraryQueue.named(pick.name()).java() + ";";
    }

    private static Optional<Score> find(List<Score> field, String name) {
        return field.stream().filter(score -> score.name().equals(name)).findFirst();
    }
}
