package dev.timerlab.bench.harness.virtual;

import dev.timerlab.bench.harness.ChildJob;
import dev.timerlab.bench.harness.ChildMain;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;

/**
 * A JVM that times a cell in long, undisturbed blocks, as a reference for the method of slices. It sends 0 when it is
 * ready, and answers each request with the ns per operation of one block.
 *
 * @param ageSeconds if 0, the heap is prepared as in any fork. Otherwise no collection is forced, and the workload runs
 *     for this long beside a thread that makes garbage, as it also does during the blocks
 */
public record BlockJob(VirtualJob job, int ageSeconds) implements ChildJob {
    private static final long BLOCK_NS = 700_000_000;
    private static final int OPERATIONS_PER_CALL = 500;

    /** One batch per millisecond comes to about 200 MB per second. */
    private static final int GARBAGE_PER_BATCH = 200;

    private static final byte[][] GARBAGE = new byte[GARBAGE_PER_BATCH][];
    private static volatile boolean busy = true;

    @Override
    public void run(ChildMain parent) throws InterruptedException {
        Trial trial = job.trial();
        LongConsumer load;
        if (ageSeconds == 0) {
            SteadyLoad steady = new SteadyLoad(trial);
            steady.warmUp(300);
            load = steady::run;
        } else {
            new Thread(BlockJob::makeGarbage).start();
            load = Simulation.of(trial)::run;
            time(load, OPERATIONS_PER_CALL, ageSeconds * 1_000_000_000L);
        }
        for (double answer = 0; true; answer = time(load, trial.window(), BLOCK_NS)) {
            busy = false;
            parent.send(answer);
            parent.receive(TimingJob.Turn.class);
            busy = true;
            time(load, OPERATIONS_PER_CALL, BLOCK_NS / 4);
        }
    }

    /** Runs whole windows for at least some time, and returns the ns per operation. */
    private static double time(LongConsumer load, long window, long leastNanos) {
        long start = System.nanoTime();
        long operations = 0;
        for (long end = window; System.nanoTime() - start < leastNanos; end += window) {
            for (; operations < end; operations += OPERATIONS_PER_CALL) {
                load.accept(OPERATIONS_PER_CALL);
            }
        }
        return (double) (System.nanoTime() - start) / operations;
    }

    private static void makeGarbage() {
        while (true) {
            for (int i = 0; busy && i < GARBAGE_PER_BATCH; i++) {
                GARBAGE[i] = new byte[1_000];
            }
            LockSupport.parkNanos(busy ? 900_000 : 20_000_000);
        }
    }
}
