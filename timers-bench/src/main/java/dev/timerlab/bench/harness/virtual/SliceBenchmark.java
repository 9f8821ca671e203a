package dev.timerlab.bench.harness.virtual;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * The JMH benchmark. An iteration is one slice, and its set-up waits for this JVM's turn, so that the JVMs of a
 * comparison are measured within the same seconds and a change in the machine's speed reaches them all.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class SliceBenchmark {
    /** JMH makes the benchmark object itself, so its {@link TimingJob} hands it the work here. */
    static @Nullable SliceTurns current;

    private final SliceTurns turns = requireNonNull(current);

    @Setup(Level.Iteration)
    public void awaitTurn() throws InterruptedException {
        turns.begin();
    }

    @Benchmark
    public long slice() {
        return turns.runSlice();
    }

    @TearDown(Level.Iteration)
    public void endTurn() {
        turns.end();
    }
}
