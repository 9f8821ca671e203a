package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.Settings;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Load;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A cache whose entries expire. The lifetimes are those of cluster 4 in Yang, Yue and Vinayak, "A large scale analysis
 * of hundreds of in-memory cache clusters at Twitter", OSDI 2020.
 *
 * @param skew the Zipf exponent of the keys' popularity
 */
public record CacheTtl(double skew) implements Workload {
    private static final int KEYS_PER_TIMER = 2;
    private static final int[] LIFETIME_MINUTES = {1, 5, 10, 60, 240, 1440};
    private static final int[] LIFETIME_PERCENT = {39, 24, 12, 13, 9, 3};

    /** A hundred lifetimes in nanoseconds, in which each value occurs as often as its percentage. */
    private static final long[] LIFETIMES = IntStream.range(0, LIFETIME_MINUTES.length)
            .boxed()
            .flatMapToLong(i -> LongStream.generate(() -> TimeUnit.MINUTES.toNanos(LIFETIME_MINUTES[i]))
                    .limit(LIFETIME_PERCENT[i]))
            .toArray();

    public CacheTtl() {
        this(1.1);
    }

    @Override
    public WorkloadInfo info() {
        return new WorkloadInfo(
                "cache-ttl",
                "expiring cache entries",
                ("Writes to Zipf %s keys, half of which are live, restart each key's lifetime. Lifetimes run from a "
                                + "minute to a day, in the shares of Twitter's cluster 4 (Yang, Yue and Vinayak, 2020).")
                        .formatted(DescriptionFormat.number(skew)),
                "one write: a schedule or a reschedule");
    }

    @Override
    public Workload with(Settings settings) {
        return new CacheTtl(settings.number("skew", skew, 0, 2, "the Zipf exponent of the keys' popularity"));
    }

    @Override
    public Load load(int size) {
        return new Load(size, TimeUnit.MINUTES.toNanos(10));
    }

    @Override
    public RunningWorkload start(WorkloadContext context) {
        return new Writes(context, new ZipfKeys(KEYS_PER_TIMER * context.size(), skew));
    }

    @Override
    public long operationsPerTimeout(int size) {
        ZipfKeys keys = new ZipfKeys(KEYS_PER_TIMER * size, skew);
        return (long) (writesPerNs(keys, size) * LIFETIMES[LIFETIMES.length - 1]);
    }

    /** Multiplying by the golden ratio spreads the lifetimes evenly over any run of keys. */
    private static long lifetime(int key) {
        return LIFETIMES[(int) ((Integer.toUnsignedLong(key * 0x9E3779B9) * LIFETIMES.length) >>> 32)];
    }

    /** Finds, by bisection, the rate of writes at which {@code size} keys are live. */
    private static double writesPerNs(ZipfKeys keys, int size) {
        double low = 1e-15;
        double high = 1;
        while (high / low > 1.001) {
            double rate = Math.sqrt(low * high);
            double live = keys.sum(share -> IntStream.range(0, LIFETIME_MINUTES.length)
                    .mapToDouble(i -> LIFETIME_PERCENT[i]
                            / -100.0
                            * StrictMath.expm1(-rate * share * TimeUnit.MINUTES.toNanos(LIFETIME_MINUTES[i])))
                    .sum());
            if (live < size) {
                low = rate;
            } else {
                high = rate;
            }
        }
        return high;
    }

    private static final class Writes extends RunningWorkload {
        private final ZipfKeys keys;
        private final int batch;
        private final long step;

        Writes(WorkloadContext context, ZipfKeys keys) {
            super(context, keys.count());
            this.keys = keys;
            double rate = writesPerNs(keys, context.size());
            batch = batch(context.size());
            step = Math.max(1, (long) (1 / rate));
            for (int key = 0; key < keys.count(); key++) {
                double age = random.exponential() / (rate * keys.share(key));
                if (age < lifetime(key)) {
                    subject.arm(key, lifetime(key) - (long) age);
                }
            }
            nextEventTime = batch * step;
        }

        @Override
        public void handleEvent(long now) {
            for (int i = batch - 1; i >= 0; i--) {
                int key = keys.sample(random);
                subject.arm(key, now - i * step + lifetime(key));
            }
            operations += batch;
            nextEventTime = now + batch * step;
        }
    }
}
