package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.Settings;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Load;
import java.time.Duration;
import java.util.OptionalInt;

/**
 * Retries with exponential back-off and jitter.
 *
 * @param first the delay before the first retry
 * @param doublings how often the delay can double
 * @param failure the share of attempts that fail, and so lead to a longer delay
 * @param hurried timers brought forward, for each that fires
 */
public record RetryBackoff(Duration first, int doublings, double failure, double hurried) implements Workload {
    public RetryBackoff() {
        this(Duration.ofMillis(10), 14, 0.75, 0.02);
    }

    @Override
    public WorkloadInfo info() {
        return new WorkloadInfo(
                "retry-backoff",
                "retries, cooldowns and delayed messages",
                ("Delays double from %s up to %s, jittered down by up to half, and %s of attempts go on to the next. "
                                + "For about %s of the firings, a random timer is brought forward.")
                        .formatted(
                                DescriptionFormat.of(first),
                                DescriptionFormat.of(first.multipliedBy(1L << doublings)),
                                DescriptionFormat.percent(failure),
                                DescriptionFormat.percent(hurried)),
                "one firing and one schedule, or one reschedule");
    }

    @Override
    public Workload with(Settings settings) {
        RetryBackoff set = new RetryBackoff(
                settings.time("first-delay", first, "the delay before the first retry"),
                settings.whole("doublings", doublings, 0, 30, "how often the delay can double"),
                settings.number("failure-share", failure, 0.01, 0.99, "the attempts that lead to a longer delay"),
                settings.number("hurried-share", hurried, 0, 1, "timers brought forward, for each that fires"));
        settings.require(
                set.first.multipliedBy(1L << set.doublings).compareTo(DelayDistribution.LONGEST) <= 0,
                "the delay may double up to two hours at most; lower first-delay or doublings");
        return set;
    }

    @Override
    public OptionalInt sizeFor(int requested) {
        return RunningWorkload.ifGapsFit(requested, delays().mean() / hurried);
    }

    @Override
    public Load load(int size) {
        return new Load(size, 2 * (long) delays().mean());
    }

    @Override
    public RunningWorkload start(WorkloadContext context) {
        return new Rearming(context, delays(), hurried, first.toNanos());
    }

    @Override
    public long operationsPerTimeout(int size) {
        return (long) (size * ((first.toNanos() << doublings) / delays().mean()));
    }

    /**
     * Builds the quantile function. The number of failures is geometric, so each number owns a range of the quantiles,
     * and the position of {@code u} within that range gives the jitter.
     */
    private DelayDistribution delays() {
        return new DelayDistribution(u -> {
            int failures = (int) Math.min(doublings, StrictMath.log(1 - u) / StrictMath.log(failure));
            double reaching = StrictMath.pow(failure, failures);
            double stopping = failures == doublings ? reaching : reaching * (1 - failure);
            double jitter = (reaching - (1 - u)) / stopping;
            return (first.toNanos() << failures) * (0.5 + 0.5 * jitter);
        });
    }
}
