package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.Settings;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Load;
import java.time.Duration;
import java.util.Locale;

/** The hold model of discrete-event simulation. */
public record Hold(Duration mean, Increment increment) implements Workload {
    /** The classic distributions of the increment, each with mean 1. */
    public enum Increment {
        EXPONENTIAL,
        UNIFORM,
        BIASED,
        TRIANGULAR,
        /** Nine in ten are short. The rest are ten times the longest of those, and up to a tenth more. */
        BIMODAL;

        double quantile(double u) {
            return switch (this) {
                case EXPONENTIAL -> -StrictMath.log(1 - u);
                case UNIFORM -> 2 * u;
                case BIASED -> 0.9 + 0.2 * u;
                case TRIANGULAR -> 1.5 * Math.sqrt(u);
                case BIMODAL -> (u < 0.9 ? u / 0.9 : 10 + (u - 0.9) / 0.1) / 1.5;
            };
        }
    }

    public Hold() {
        this(Duration.ofSeconds(10), Increment.EXPONENTIAL);
    }

    @Override
    public WorkloadInfo info() {
        return new WorkloadInfo(
                "hold",
                "discrete-event simulation",
                "The earliest timer fires and is re-armed a random time later: %s, with a mean of %s."
                        .formatted(increment.name().toLowerCase(Locale.ROOT), DescriptionFormat.of(mean)),
                "one firing and one schedule");
    }

    @Override
    public Workload with(Settings settings) {
        return new Hold(
                settings.time(
                        "mean",
                        mean,
                        Duration.ofNanos(1_000),
                        DelayDistribution.LONGEST.dividedBy(12),
                        "the mean increment"),
                settings.choice("distribution", increment, "how the increments are spread"));
    }

    @Override
    public Load load(int size) {
        return new Load(size, 2 * mean.toNanos());
    }

    @Override
    public RunningWorkload start(WorkloadContext context) {
        return new Rearming(context, new DelayDistribution(u -> mean.toNanos() * increment.quantile(u)));
    }

    /** The longest increments are about ten times the mean. */
    @Override
    public long operationsPerTimeout(int size) {
        return 10L * size;
    }

    /** Nothing is moved or cancelled, so nothing builds up: one mean increment is enough. */
    @Override
    public long settling(int size) {
        return size;
    }
}
