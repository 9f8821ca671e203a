package dev.timerlab.bench.result;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** The columns of {@code results.csv}, in order. */
enum Column {
    QUEUE,
    WORKLOAD,
    SIZE,
    GC,
    STATUS,
    NS_PER_OP,
    NS_LOW,
    NS_HIGH,
    ALLOC_BYTES_PER_OP,
    RESOLUTION_NS,
    RETAINED_BYTES_PER_TIMER,
    MAX_TURN_NS,
    P999_TURN_NS,
    MEAN_LATENESS_NS,
    MAX_LATENESS_NS,
    EMPTY_WAKEUPS_PER_OP,
    FORKS_NS,
    DETAIL;

    /** The whole file. */
    static String csv(List<CellResult> results) {
        return Spreadsheet.csv(
                Stream.of(values()).map(Column::header).toList(),
                results.stream()
                        .map(result -> Stream.of(values())
                                .map(column -> column.of(result))
                                .toList())
                        .toList());
    }

    String header() {
        return name().toLowerCase(Locale.ROOT);
    }

    private Object of(CellResult result) {
        Comparison comparison = result.cell().comparison();
        return switch (this) {
            case QUEUE -> result.cell().queue();
            case WORKLOAD -> comparison.workload();
            case SIZE -> comparison.size();
            case GC -> comparison.gc();
            case STATUS -> result.status().label();
            case NS_PER_OP -> time(result, Estimate::value);
            case NS_LOW -> time(result, Estimate::low);
            case NS_HIGH -> time(result, Estimate::high);
            case ALLOC_BYTES_PER_OP -> pass(result, Passes::allocBytesPerOp);
            case RESOLUTION_NS -> pass(result, Passes::resolutionNs);
            case RETAINED_BYTES_PER_TIMER -> pass(result, Passes::retainedBytesPerTimer);
            case MAX_TURN_NS -> pass(result, Passes::maxTurnNs);
            case P999_TURN_NS -> pass(result, Passes::p999TurnNs);
            case MEAN_LATENESS_NS -> pass(result, Passes::meanLatenessNs);
            case MAX_LATENESS_NS -> pass(result, Passes::maxLatenessNs);
            case EMPTY_WAKEUPS_PER_OP -> pass(result, Passes::emptyWakeupsPerOp);
            case FORKS_NS -> result.forks();
            case DETAIL -> result.detail();
        };
    }

    private static Object time(CellResult result, Function<Estimate, Object> part) {
        return result.status() == Status.OK ? part.apply(result.cost()) : "";
    }

    private static Object pass(CellResult result, Function<Passes, Object> part) {
        Passes passes = result.passes();
        return passes == null ? "" : part.apply(passes);
    }
}
