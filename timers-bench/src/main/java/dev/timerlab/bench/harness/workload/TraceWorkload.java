package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Load;
import dev.timerlab.bench.trace.Trace;
import dev.timerlab.loop.EventLoop;
import java.io.Serializable;
import java.time.Duration;
import java.util.Locale;
import java.util.OptionalInt;

/** A recorded trace, played lap after lap. It is read and laid out before any timing starts. */
public final class TraceWorkload implements Workload, Serializable {
    private static final long serialVersionUID = 1L;

    /** The size that stands for a bundled server's trace itself, which has about this many timers. */
    private static final int SERVER_SIZE = 1_000;

    private static final int NGINX_MAX_SIZE = 100_000;

    /** The agent's recordings have many more rows per live timer than nginx's log, so fewer copies fit in memory. */
    private static final int RECORDING_MAX_SIZE = 10_000;

    private static final String SYNTHETIC = " The software is real, and its load is synthetic.";

    /** With longer gaps, the thousands of operations of a measurement could overflow the virtual clock. */
    private static final Duration MAX_MEAN_GAP = Duration.ofHours(12);

    private final WorkloadInfo info;
    private final TraceScript script;
    private final int ownSize;
    private final int maxSize;

    private TraceWorkload(String name, String models, String more, Trace trace, int ownSize, int maxSize) {
        this.script = TraceScript.of(trace);
        this.ownSize = ownSize;
        this.maxSize = maxSize;
        if (script.operations() == 0) {
            throw new BadInputException(name + ": the trace sets no timer, so there is nothing to time");
        }
        if (script.lapNs() / script.operations() > MAX_MEAN_GAP.toNanos()) {
            throw new BadInputException(name + ": the trace's operations are more than " + MAX_MEAN_GAP.toHours()
                    + " hours apart on average, which is too sparse to time; check the units of its time columns");
        }
        String shape = String.format(
                Locale.ROOT,
                "A trace of %,d rows over %s, with a peak of %,d timers (checksum %08x). It is played in laps, and what"
                        + " is pending at the end of one is cancelled.%s",
                trace.rows(),
                DescriptionFormat.of(Duration.ofNanos(script.lapNs())),
                trace.peakLive(),
                script.checksum(),
                more);
        info = new WorkloadInfo(name, models, shape, "one schedule, reschedule or cancel");
    }

    /** The bundled trace of an nginx worker. */
    static TraceWorkload nginx() {
        return server("nginx", "a real server", "", Trace.bundledNginx(), NGINX_MAX_SIZE);
    }

    static TraceWorkload grpc() {
        String source = " It is the event loop of a gRPC server, with a deadline of 2 s on every call." + SYNTHETIC;
        return server(
                "grpc", "a recorded gRPC server", source, Trace.bundled("grpc-deadlines.csv.gz"), RECORDING_MAX_SIZE);
    }

    static TraceWorkload nettyHttp() {
        String source = " It is the event loop of a Netty HTTP server, with idle and read timeouts." + SYNTHETIC;
        return server(
                "netty-http",
                "a recorded HTTP server",
                source,
                Trace.bundled("netty-http-timeouts.csv.gz"),
                RECORDING_MAX_SIZE);
    }

    /** Redis answers so soon that few timers are live, and far too many copies would be needed for a larger size. */
    static TraceWorkload lettuce() {
        String source = " It is Lettuce's timer, with a timeout of 1 s on every Redis command." + SYNTHETIC;
        Trace trace = Trace.bundled("lettuce-timeouts.csv.gz");
        return new TraceWorkload("lettuce", "a recorded Redis client", source, trace, trace.peakLive(), 0);
    }

    private static TraceWorkload server(String name, String models, String source, Trace trace, int maxSize) {
        String sizes = " Size " + Units.count(SERVER_SIZE) + " is the trace itself; larger sizes, up to "
                + Units.count(maxSize) + ", overlay enough time-shifted copies to keep that many timers live.";
        return new TraceWorkload(name, models, source + sizes, trace, SERVER_SIZE, maxSize);
    }

    /** A user's trace, which runs only at its own size. */
    public static TraceWorkload of(String name, Trace trace) {
        return new TraceWorkload(name, "your trace", "", trace, Math.max(1, trace.peakLive()), 0);
    }

    @Override
    public WorkloadInfo info() {
        return info;
    }

    @Override
    public OptionalInt sizeFor(int requested) {
        if (maxSize == 0 || copies(requested) == 1) {
            return OptionalInt.of(ownSize);
        }
        return requested > maxSize ? OptionalInt.empty() : OptionalInt.of(requested);
    }

    @Override
    public long coarsestResolution() {
        return Trace.COARSEST_RESOLUTION;
    }

    @Override
    public Load load(int size) {
        return new Load(size, script.medianDelayNs());
    }

    @Override
    public RunningWorkload start(WorkloadContext context) {
        return new Laps(context, script.overlay(copies(context.size())));
    }

    @Override
    public long operationsPerTimeout(int size) {
        return script.operations() * copies(size);
    }

    /** A trace is not stationary, so a lone copy is measured over whole laps. */
    @Override
    public long window(int size) {
        return copies(size) == 1 ? script.operations() : Workload.super.window(size);
    }

    /** The number of copies to overlay. A lone trace's size is its peak, but shifted copies add up by their mean. */
    private int copies(int size) {
        return size < 2L * ownSize ? 1 : (int) Math.round(size / script.meanLive());
    }

    private static final class Laps extends RunningWorkload {
        private final TraceScript script;
        private long lapStart;
        private int row;

        Laps(WorkloadContext context, TraceScript script) {
            super(context, script.owners());
            this.script = script;
            long[] pending = script.deadlinesAfterLap();
            for (int owner = 0; owner < pending.length; owner++) {
                if (pending[owner] > 0) {
                    subject.arm(owner, pending[owner]);
                }
            }
            nextEventTime = script.time(0);
        }

        /** Plays the rows of one instant, but ends the turn after one that makes a timer due. */
        @Override
        public void handleEvent(long now) {
            boolean due = false;
            for (int played = 0; played < EventLoop.TURN_LIMIT && nextEventTime == now && !due; played++) {
                long delay = script.delay(row);
                if (delay == TraceScript.CANCEL) {
                    subject.cancel(script.owner(row));
                    operations++;
                } else if (delay != TraceScript.POLL) {
                    subject.arm(script.owner(row), now + delay);
                    operations++;
                    due = delay <= 0;
                }
                if (++row == script.rows()) {
                    row = 0;
                    lapStart += script.lapNs();
                }
                nextEventTime = lapStart + script.time(row);
            }
        }
    }
}
