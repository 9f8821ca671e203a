package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.Settings;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Load;
import java.time.Duration;
import java.util.OptionalInt;
import org.apache.commons.statistics.distribution.LogNormalDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * Deadlines on requests, nearly all of which are answered in time.
 *
 * @param cancelled the share of requests answered before their timeout
 * @param sigma the deviation of the logarithm of the time to an answer
 */
public record RequestTimeout(Duration timeout, double cancelled, double sigma) implements Workload {
    /** These two limits keep the script, which holds every request of one timeout, small enough for the heap. */
    private static final int MAX_LIFETIMES_PER_TIMEOUT = 100;

    private static final int MAX_REQUESTS = 70_000_000;

    public RequestTimeout() {
        this(Duration.ofSeconds(5), 0.99, 1);
    }

    @Override
    public WorkloadInfo info() {
        return new WorkloadInfo(
                "request-timeout",
                "RPC deadlines",
                ("Requests arrive as a Poisson stream, each with a %s timeout. Answers take a log-normal time, so %s "
                                + "of the timers are cancelled, and not in the order of arrival. Each request allocates its owner.")
                        .formatted(DescriptionFormat.of(timeout), DescriptionFormat.percent(cancelled)),
                "one request: a schedule, and its cancel or firing");
    }

    @Override
    public Workload with(Settings settings) {
        RequestTimeout set = new RequestTimeout(
                settings.time("timeout", timeout, "the time that a request is given"),
                settings.number("cancel-share", cancelled, 0.0001, 0.9999, "the requests answered in time"),
                settings.number("sigma", sigma, 0.01, 3, "the deviation of the logarithm of the time to an answer"));
        settings.require(
                set.timeout.toNanos() <= MAX_LIFETIMES_PER_TIMEOUT * set.meanLife(),
                "timers would live for under 1% of the timeout on average; lower sigma or cancel-share");
        return set;
    }

    @Override
    public OptionalInt sizeFor(int requested) {
        return operationsPerTimeout(requested) > MAX_REQUESTS
                ? OptionalInt.empty()
                : RunningWorkload.ifGapsFit(requested, meanLife());
    }

    @Override
    public Load load(int size) {
        return new Load(size, 2 * (long) meanLife());
    }

    @Override
    public RunningWorkload start(WorkloadContext context) {
        int batch = RunningWorkload.batch(context.size());
        long turn = Math.max(1, (long) (meanLife() * batch / context.size()));
        return new Requests(context, RequestScript.draw(context.seed(), timeout.toNanos(), latency(), batch, turn));
    }

    @Override
    public long operationsPerTimeout(int size) {
        return (long) Math.ceil(size * (timeout.toNanos() / meanLife()));
    }

    private LogNormalDistribution latency() {
        double deviations = NormalDistribution.of(0, 1).inverseCumulativeProbability(cancelled);
        return LogNormalDistribution.of(StrictMath.log((double) timeout.toNanos()) - deviations * sigma, sigma);
    }

    /** The mean time for which a timer is pending: the latency, cut off at the timeout. */
    private double meanLife() {
        LogNormalDistribution latency = latency();
        double answeredPart = LogNormalDistribution.of(latency.getMu() + sigma * sigma, sigma)
                .cumulativeProbability((double) timeout.toNanos());
        return latency.getMean() * answeredPart + timeout.toNanos() * (1 - cancelled);
    }

    /** Plays a script lap after lap. */
    private static final class Requests extends RunningWorkload {
        private final RequestScript script;
        private int turn;

        Requests(WorkloadContext context, RequestScript script) {
            super(context, script.owners);
            this.script = script;
            long lap = script.turns * script.turnNs;
            for (int past = 0; past < script.turns; past++) {
                for (int at = script.arrivalStarts[past]; at < script.arrivalStarts[past + 1]; at++) {
                    long deadline = past * script.turnNs - lap + script.timeoutNs;
                    if (script.spansLaps.get(at) && deadline > 0) {
                        subject.arm(script.arrivals[at], deadline);
                    }
                }
            }
            nextEventTime = 0;
        }

        @Override
        public void handleEvent(long now) {
            for (int at = script.answerStarts[turn]; at < script.answerStarts[turn + 1]; at++) {
                subject.cancel(script.answers[at]);
            }
            int first = script.arrivalStarts[turn];
            int count = script.arrivalStarts[turn + 1] - first;
            long step = script.turnNs / Math.max(1, count);
            for (int i = 0; i < count; i++) {
                int owner = script.arrivals[first + i];
                subject.replaceOwner(owner);
                subject.arm(owner, now - (count - 1 - i) * step + script.timeoutNs);
            }
            operations += count;
            turn = turn + 1 == script.turns ? 0 : turn + 1;
            nextEventTime = now + script.turnNs;
        }
    }
}
