package dev.timerlab.bench.cli;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.stream.IntStream;

/** The programs that {@link HarmlessAgentIT} records. */
@SuppressWarnings({"FutureReturnValueIgnored", "removal"})
final class FragileProgram {
    static volatile Object[] filler;

    private FragileProgram() {}

    public static void main(String[] arguments) throws Exception {
        if (arguments[0].equals("greet")) {
            System.out.println("threads: ".concat(Integer.toString(Thread.activeCount())));
        } else {
            Cases.run(arguments[0]);
        }
    }

    /** These are apart, so that the greeting loads none of their classes. */
    private static final class Cases {
        static void run(String name) throws Exception {
            Runtime runtime = Runtime.getRuntime();
            Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> runtime.halt(4));
            ScheduledExecutorService executor = new ScheduledThreadPoolExecutor(1);
            switch (name) {
                case "weigh" -> {
                    IntStream.range(0, 300_000).forEach(i -> executor.schedule(() -> {}, 1, HOURS));
                    System.gc();
                    System.out.println(runtime.totalMemory() - runtime.freeMemory());
                }
                case "large-results" -> {
                    for (int i = 0; i < 2000; i++) {
                        executor.submit(() -> new byte[256 << 10]).get();
                    }
                }
                case "full-heap" -> {
                    runThree(executor);
                    executor.shutdown();
                    executor.awaitTermination(1, HOURS);
                    fillHeapForAMoment();
                }
                case "shutdown-hook" -> runtime.addShutdownHook(new Thread(() -> runThree(executor)));
                default -> {
                    System.setSecurityManager(new SecurityManager());
                    runThree(executor);
                }
            }
            System.exit(0);
        }

        private static void runThree(ScheduledExecutorService executor) {
            try {
                for (int i = 0; i < 3; i++) {
                    executor.schedule(() -> {}, 100, MILLISECONDS).get();
                }
            } catch (InterruptedException | ExecutionException e) {
                throw new AssertionError(e);
            }
        }

        private static void fillHeapForAMoment() {
            long end = System.nanoTime() + 1_000_000_000;
            for (int size = 1 << 14; size > 0; size /= 4) {
                try {
                    while (true) {
                        Object[] more = new Object[size];
                        more[0] = filler;
                        filler = more;
                    }
                } catch (OutOfMemoryError full) {
                    // It goes on with smaller pieces.
                }
            }
            while (System.nanoTime() < end) {
                // Even a sleep could allocate.
            }
            filler = null;
        }
    }
}
