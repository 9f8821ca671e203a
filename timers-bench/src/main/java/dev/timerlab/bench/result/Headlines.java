package dev.timerlab.bench.result;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.Variant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The questions that a report leads with, which are also those that a run spends its forks on. Each is about a subject that
 * is fixed by the plan, so that no queue is featured for having done well.
 *
 * @param cells those of one comparison or of several
 */
public record Headlines(Plan plan, List<CellResult> cells) {
    /** The name of the library's default queue. */
    public static final String DEFAULT_QUEUE = "radix-wheel";

    /**
     * How a subject stands to the best of some rivals.
     *
     * @param rival words for that rival, such as "the best exact peer"
     */
    public record Question(String subject, String rival, Predicate<CellResult> isRival) {
        public static Question against(String subject, String other) {
            return new Question(subject, other, cell -> cell.name().equals(other));
        }
    }

    /** Those about the plugin's queues, and then those about the library's. */
    public List<Question> all() {
        return Stream.concat(plugins().stream().flatMap(name -> aboutPlugin(name).stream()), aboutLibrary().stream())
                .toList();
    }

    /** The default queue or, in a run without it, that queue with a tick, or else the library's only queue. */
    public Optional<String> featured() {
        List<String> library = names(cell -> hasRole(cell, Role.LIBRARY));
        return library.stream()
                .filter(name -> name.equals(DEFAULT_QUEUE) || library.size() == 1)
                .findFirst()
                .or(this::defaultWithTick);
    }

    /** {@link #aboutExactTimers} and {@link #aboutLateTimers}. Other queues stand in if there are no peers. */
    public List<Question> aboutLibrary() {
        return Stream.concat(aboutExactTimers().stream(), aboutLateTimers().stream())
                .toList();
    }

    /** The featured queue against the best exact peer, if it is exact itself. */
    public Optional<Question> aboutExactTimers() {
        return featured().filter(this::isExact).map(name -> againstPeers(name, true));
    }

    /** The default queue with a tick, or in a run without that the featured queue, against the best peer of any kind. */
    public Optional<Question> aboutLateTimers() {
        return (hasPeers() ? defaultWithTick().or(this::featured) : featured()).map(name -> againstPeers(name, false));
    }

    public List<String> plugins() {
        return names(cell -> hasRole(cell, Role.PLUGIN));
    }

    /** A plugin's queue against the best peer and against the featured queue. Their ticks are allowed only if it has one. */
    public List<Question> aboutPlugin(String name) {
        boolean exact = isExact(name);
        Optional<String> ours = exact ? featured() : defaultWithTick().or(this::featured);
        List<String> others = names(cell -> !hasRole(cell, Role.PLUGIN) && !hasRole(cell, Role.HARNESS));
        boolean onlyOurs = ours.isPresent() && others.size() == 1;
        return Stream.concat(
                        onlyOurs ? Stream.empty() : Stream.of(againstPeers(name, exact)),
                        ours.stream().map(queue -> Question.against(name, queue)))
                .toList();
    }

    /** Whether a peer has been timed, or may yet be. */
    public boolean hasPeers() {
        return cells.stream()
                .anyMatch(cell -> hasRole(cell, Role.PEER) && !cell.status().isProblem());
    }

    private Question againstPeers(String subject, boolean exact) {
        boolean peers = hasPeers();
        String rival = peers
                ? (exact ? "the best exact peer" : "the best peer of any kind")
                : (exact ? "the best other exact queue" : "the best other queue of any kind");
        return new Question(
                subject,
                rival,
                cell -> !cell.name().equals(subject)
                        && (!peers || hasRole(cell, Role.PEER))
                        && (!exact || cell.isExact()));
    }

    /** The one with the coarsest tick up to a millisecond, which is the peers' tick. */
    private Optional<String> defaultWithTick() {
        return cells.stream()
                .filter(cell -> Variant.parse(cell.name()).base().equals(DEFAULT_QUEUE))
                .filter(cell -> tick(cell) > Ranking.EXACT_NS && tick(cell) <= Ranking.MILLISECOND_NS)
                .max(Comparator.comparingLong(Headlines::tick))
                .map(CellResult::name);
    }

    private boolean isExact(String name) {
        return cells.stream().anyMatch(cell -> cell.name().equals(name) && cell.isExact());
    }

    private static long tick(CellResult cell) {
        return cell.passes() == null ? 0 : cell.passes().resolutionNs();
    }

    private List<String> names(Predicate<CellResult> wanted) {
        return cells.stream().filter(wanted).map(CellResult::name).distinct().toList();
    }

    private boolean hasRole(CellResult cell, Role role) {
        return plan.roleOf(cell.name()) == role;
    }
}
