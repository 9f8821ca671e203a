package dev.timerlab.bench.report;

import static java.util.Objects.requireNonNull;

import dev.timerlab.TimerQueues;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Role;
import dev.timerlab.bench.Variant;
import dev.timerlab.bench.harness.subject.LibraryQueue;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Passes;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Ranking;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The library's queue to use, for both the advice and the report's chooser. Whether one subject is faster than another is for the ranking alone to say. */
public record Choice(CellResult queue, Ranking ranking, Plan plan) {
    /** A smaller lead over the default is not worth a change of queue, however certain it is. */
    public static final double WORTHWHILE_LEAD = 0.1;

    /**
     * Keeps the default unless other queues of the library have a worthwhile lead. Of those, unless they are slower than
     * the best of them, it takes an exact one before a coarse one, then the default with a tick, and then the one with the least memory.
     */
    public static Optional<Choice> of(Ranking ranking, Plan plan) {
        Optional<CellResult> standard = find(ranking, Subjects.DEFAULT);
        List<CellResult> better = ranking.field().stream()
                .filter(result -> plan.roleOf(result.name()) == Role.LIBRARY)
                .filter(result -> standard.isEmpty() || leadsEnough(ranking, result, standard.get()))
                .toList();
        return better.stream()
                .filter(result -> ranking.outcome(result, better.get(0)) != Outcome.SLOWER)
                .min(Comparator.comparing((CellResult result) -> !result.isExact())
                        .thenComparing(
                                result -> !Variant.parse(result.name()).base().equals(Subjects.DEFAULT))
                        .thenComparingDouble(result -> passes(result).retainedBytesPerTimer()))
                .or(() -> standard)
                .map(queue -> new Choice(queue, ranking, plan));
    }

    /** A subject that was ranked has passed its check. */
    public static Passes passes(CellResult ranked) {
        return requireNonNull(ranked.passes());
    }

    public Optional<CellResult> find(String subject) {
        return find(ranking, subject);
    }

    /** How a subject stands to the chosen queue. */
    public Outcome outcomeOf(CellResult other) {
        return ranking.outcome(other, queue);
    }

    /** The other subjects that stand so to the chosen queue, fastest first. */
    public List<CellResult> others(Outcome outcome) {
        return ranking.field().stream()
                .filter(other -> !other.equals(queue) && outcomeOf(other) == outcome)
                .toList();
    }

    /** The fastest subject with this role, if it is faster than the chosen queue. */
    public Optional<CellResult> faster(Role role) {
        return others(Outcome.FASTER).stream()
                .filter(other -> plan.roleOf(other.name()) == role)
                .findFirst();
    }

    /** The choice among the exact queues alone. */
    public Optional<Choice> amongExact() {
        return of(ranking.within(Ranking.EXACT_NS), plan);
    }

    /** The statement that builds the queue. */
    public String java() {
        return java(queue.name());
    }

    public static String java(String queue) {
        return "TimerQueue<Runnable> timers = " + LibraryQueue.named(queue).java() + ";";
    }

    /** The expression that builds a subject; empty unless this library has the queue and takes its settings, which a stored run does not guarantee. */
    static Optional<String> expression(String subject) {
        try {
            return Optional.of(subject)
                    .filter(name ->
                            TimerQueues.names().contains(Variant.parse(name).base()))
                    .map(name -> LibraryQueue.named(name).java());
        } catch (BadInputException unknownSetting) {
            return Optional.empty();
        }
    }

    private static boolean leadsEnough(Ranking ranking, CellResult one, CellResult other) {
        return ranking.outcome(one, other) == Outcome.FASTER && other.over(one).value() >= 1 + WORTHWHILE_LEAD;
    }

    private static Optional<CellResult> find(Ranking ranking, String subject) {
        return ranking.field().stream()
                .filter(result -> result.name().equals(subject))
                .findFirst();
    }
}
