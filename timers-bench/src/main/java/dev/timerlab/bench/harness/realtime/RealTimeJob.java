package dev.timerlab.bench.harness.realtime;

import dev.timerlab.bench.latency.result.LatencyPlan.Load;
import dev.timerlab.bench.latency.result.Scenario;
import java.util.Arrays;
import java.util.stream.Stream;

/** The work of one child JVM, which it gets as its arguments. */
public record RealTimeJob(
        Scenario scenario,
        String subject,
        long seed,
        int timeLimitSeconds,
        int warmUpMillis,
        int measureMillis,
        Load load) {

    String[] arguments() {
        return Stream.of(
                        scenario,
                        subject,
                        seed,
                        timeLimitSeconds,
                        warmUpMillis,
                        measureMillis,
                        load.timersPerSecond(),
                        load.pending(),
                        load.connections(),
                        load.requestsPerSecond())
                .map(Object::toString)
                .toArray(String[]::new);
    }

    static RealTimeJob parse(String[] arguments) {
        int[] numbers =
                Arrays.stream(arguments).skip(3).mapToInt(Integer::parseInt).toArray();
        return new RealTimeJob(
                Scenario.valueOf(arguments[0]),
                arguments[1],
                Long.parseLong(arguments[2]),
                numbers[0],
                numbers[1],
                numbers[2],
                new Load(numbers[3], numbers[4], numbers[5], numbers[6]));
    }
}
