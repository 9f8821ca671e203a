package dev.timerlab.bench.matrix;

import dev.timerlab.bench.harness.Answer;
import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.harness.virtual.TimingJob;
import dev.timerlab.bench.result.Cell;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The parent's side of one round of {@link TimingJob}s. They start and warm up on all cores. Then one at a time runs a
 * slice while the others sleep.
 */
final class TurnTaking {
    /** A JVM that is warm. */
    private static final class Waiting {
        final Cell cell;
        final ChildJvm jvm;
        final int slices;
        int left;

        Waiting(Cell cell, ChildJvm jvm, int slices) {
            this.cell = cell;
            this.jvm = jvm;
            this.slices = slices;
            left = slices;
        }

        /** JVMs can have different numbers of slices. Going by this spreads each one's evenly over the round. */
        double middleOfNextSlice() {
            return (slices - left + 0.5) / slices;
        }

        <T> Answer<T> takeTurn(Class<T> type) {
            jvm.send(TimingJob.Turn.YOURS);
            return jvm.receive(type);
        }
    }

    private TurnTaking() {}

    /** Runs a JVM for each cell. A JVM that ends early does not hold up the others, and none outlives this call. */
    static Map<Cell, Answer<TimingJob.Result>> run(List<Cell> cells, Function<Cell, ChildJvm> start) {
        Map<Cell, ChildJvm> jvms = new ConcurrentHashMap<>();
        Map<Cell, Answer<TimingJob.Result>> results = new LinkedHashMap<>();
        try {
            List<Waiting> waiting = new ArrayList<>();
            onAllCores(cells, cell -> {
                        ChildJvm jvm = start.apply(cell);
                        jvms.put(cell, jvm);
                        return jvm.receive(Integer.class).map(slices -> new Waiting(cell, jvm, slices));
                    })
                    .forEach((cell, answer) -> answer.handle(waiting::add, ended -> results.put(cell, ended.recast())));
            while (!waiting.isEmpty()) {
                Waiting next = Collections.min(waiting, Comparator.comparingDouble(Waiting::middleOfNextSlice));
                if (next.left > 0) {
                    next.takeTurn(Integer.class)
                            .handle(left -> next.left = left, ended -> results.put(next.cell, ended.recast()));
                } else {
                    results.put(next.cell, next.takeTurn(TimingJob.Result.class));
                }
                if (results.containsKey(next.cell)) {
                    // Giving a heap back to the system takes time, which must not fall into another JVM's turn.
                    next.jvm.close();
                    waiting.remove(next);
                }
            }
            return results;
        } finally {
            jvms.values().forEach(ChildJvm::close);
        }
    }

    /** Does some work for each cell, on as many at a time as there are cores, and returns the results in their order. */
    static <T> Map<Cell, T> onAllCores(List<Cell> cells, Function<Cell, T> work) {
        ExecutorService threads =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        try {
            List<CompletableFuture<T>> futures = cells.stream()
                    .map(cell -> CompletableFuture.supplyAsync(() -> work.apply(cell), threads))
                    .toList();
            // Even after a failure this waits for all, so that no JVM starts after the caller has cleaned up.
            CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new))
                    .join();
            Map<Cell, T> results = new LinkedHashMap<>();
            IntStream.range(0, cells.size())
                    .forEach(i -> results.put(cells.get(i), futures.get(i).join()));
            return results;
        } catch (CompletionException failure) {
            throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
        } finally {
            threads.shutdown();
        }
    }
}
