package dev.timerlab.bench.advice;

import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.harness.realtime.ServiceSetup.Design;
import dev.timerlab.bench.harness.realtime.TraceJob.Result;
import dev.timerlab.bench.harness.realtime.TraceLoad;
import dev.timerlab.bench.result.Estimate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Says whether to replace a service with its drop-in, from a {@link DropInRace}.
 *
 * @param results the original's first, and the drop-in's last
 * @param operations those of the trace that were played
 * @param fires whether any timer of the trace fired; if none did, lateness is no reason to choose
 */
record DropInAdvice(RecordedService service, Map<Design, List<Result>> results, int operations, boolean fires) {
    private static final double MARGIN = 0.1;

    /** What is compared. A difference counts if it is beyond the noise, 10% or more, and large enough to notice. */
    private enum Measure {
        CPU("CPU", Result::cores, 0.002, cores -> Units.number(100 * cores) + "% of a core"),
        MEDIAN_LATENESS("median lateness", Result::medianLateNs, 200e3, Units::duration),
        TAIL_LATENESS("99th-percentile lateness", Result::p99LateNs, 1e6, Units::duration),
        MEMORY("memory", Result::bytes, 500e3, bytes -> bytes < 1e5 ? "under 0.1 MB" : Units.bytes(bytes));

        final String title;
        final double noticeable;

        @SuppressWarnings("ImmutableEnumChecker") // They are functions without state.
        final ToDoubleFunction<Result> figure;

        @SuppressWarnings("ImmutableEnumChecker")
        final DoubleFunction<String> format;

        Measure(String title, ToDoubleFunction<Result> figure, double noticeable, DoubleFunction<String> format) {
            this.title = title;
            this.figure = figure;
            this.noticeable = noticeable;
            this.format = format;
        }

        double mean(List<Result> rounds) {
            return Estimate.of(rounds.stream().map(this::floored).toList()).value();
        }

        /** Whether the first is clearly better than the second, round by round. */
        boolean isLower(List<Result> one, List<Result> other) {
            Estimate ratio = Estimate.of(IntStream.range(0, one.size())
                    .mapToObj(round -> floored(other.get(round)) / floored(one.get(round)))
                    .toList());
            return ratio.low() > 1 && ratio.value() >= 1 + MARGIN && mean(other) - mean(one) >= noticeable;
        }

        /** Ratios need figures above zero. */
        private double floored(Result result) {
            return Math.max(figure.applyAsDouble(result), noticeable / 1000);
        }
    }

    String text() {
        List<Design> designs = List.copyOf(results.keySet());
        Design original = designs.get(0);
        Design dropIn = designs.get(designs.size() - 1);
        String text = Terminal.wrap(verdict(original, dropIn)) + "\n    " + service.dropInJava() + "\n\n";
        if (designs.size() > 2) {
            text = withRemoveOnCancel(text, original, dropIn);
        }
        return text
                + table()
                + Terminal.wrap(
                        "The busiest " + Units.duration((double) TraceLoad.WINDOW.toNanos())
                                + " of the trace, with " + Units.count(operations, "operation")
                                + ", were played in real time from one thread, with"
                                + " empty tasks, in "
                                + results.values().iterator().next().size() + " JVMs for each class on JDK "
                                + Runtime.version().feature() + ". The CPU figures include that thread."
                                + (fires
                                        ? ""
                                        : " No timer of the trace fired, so lateness, which is that of added probes, does not count."));
    }

    private String verdict(Design original, Design dropIn) {
        String gains = gains(dropIn, original);
        String losses = gains(original, dropIn);
        String name = name(dropIn);
        if (gains.isEmpty()) {
            return losses.isEmpty()
                    ? "Keep it: on this load " + name
                            + " makes no clear difference. If you switch all the same, the change is:"
                    : "Keep it: the original is better on this load. Against " + name + ", it " + losses
                            + ". The change would be:";
        }
        return losses.isEmpty()
                ? "Switch to " + name + ". It " + gains + ". The change is one line:"
                : "It is a trade-off. " + name + " " + gains + ", but the original is better in that it " + losses
                        + ". The change is one line:";
    }

    /** Where one call on the executor does as well as the drop-in, that is the advice. */
    private String withRemoveOnCancel(String onDropIn, Design original, Design dropIn) {
        Design removing = Design.JDK_EXECUTOR_REMOVING;
        String gains = gains(removing, original);
        String beyond = gains(dropIn, removing);
        if (gains.isEmpty()) {
            return onDropIn + Terminal.wrap("Turning remove-on-cancel on brings no clear gain here.");
        }
        if (!beyond.isEmpty()) {
            return onDropIn
                    + Terminal.wrap("Without any new library, setRemoveOnCancelPolicy(true) " + gains
                            + ". Against that, " + name(dropIn) + " " + beyond + ".");
        }
        String lead = gains(removing, dropIn);
        return Terminal.wrap("Keep the executor, and turn remove-on-cancel on. That " + gains + ".")
                + "\n    executor.setRemoveOnCancelPolicy(true);\n\n"
                + Terminal.wrap((lead.isEmpty()
                                ? name(dropIn)
                                        + " also removes cancelled tasks, and is not clearly better on this load."
                                : "That is better than " + name(dropIn) + " on this load: it " + lead + ".")
                        + " The change would be:")
                + "\n    " + service.dropInJava() + "\n\n";
    }

    /** Such as "lowers memory from 9 MB to 1 MB"; empty if the first is better in nothing. */
    private String gains(Design one, Design other) {
        List<String> gains = Stream.of(Measure.values())
                .filter(measure -> fires || measure == Measure.CPU || measure == Measure.MEMORY)
                .filter(measure -> measure.isLower(rounds(one), rounds(other)))
                .map(measure -> measure.title + " from " + figure(measure, other) + " to " + figure(measure, one))
                .toList();
        return gains.isEmpty() ? "" : "lowers " + Units.list(gains);
    }

    private String table() {
        List<List<String>> rows = new ArrayList<>();
        rows.add(Stream.concat(Stream.of(""), Stream.of(Measure.values()).map(measure -> measure.title))
                .toList());
        for (Design design : results.keySet()) {
            rows.add(Stream.concat(
                            Stream.of(name(design)),
                            Stream.of(Measure.values()).map(measure -> figure(measure, design)))
                    .toList());
        }
        return Terminal.table(rows, 1).indent(2);
    }

    private String figure(Measure measure, Design design) {
        return measure.format.apply(measure.mean(rounds(design)));
    }

    private List<Result> rounds(Design design) {
        return Objects.requireNonNull(results.get(design));
    }

    private static String name(Design design) {
        return switch (design) {
            case JDK_EXECUTOR -> "ScheduledThreadPoolExecutor";
            case JDK_EXECUTOR_REMOVING -> "executor, remove-on-cancel";
            case FORK_JOIN_POOL -> "ForkJoinPool";
            case HASHED_WHEEL_TIMER -> "HashedWheelTimer";
            case TIMER_SCHEDULER -> "TimerScheduler";
            case NETTY_TIMER -> "NettyTimer";
        };
    }
}
