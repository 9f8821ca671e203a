<%-- How a run was measured and judged. A stored run is described by the method that made it. --%>
@import dev.timerlab.bench.Units
@import dev.timerlab.bench.result.Plan
@import dev.timerlab.bench.result.RunKind
@import dev.timerlab.bench.result.Timing
@import java.util.Set
@param RunKind kind
@param Plan plan
@param Set<String> subjects
@param boolean older
!{var timings = plan.allGroups().stream().map(Plan.Group::timing).toList();}
!{String margin = String.join(" or ", timings.stream().map(timing -> Units.number(100 * timing.margin()) + "%").distinct().toList());}
@if(kind == RunKind.LATENCY)
    A cell is one subject in one scenario, and the cells of a scenario make a comparison. Each fork is a JVM with one
    subject, G1 and a fixed heap that is touched at the start. The forks of a scenario are interleaved in rounds, and
    those of a round get the same input. When a rate is measured, the warm-up and the window each continue until the
    next collection, for at most three times their length. The highest percentiles rest on few samples, and show the
    machine's stalls as much as the timer's.
@else
    A cell is one subject on one workload, size and collector, and the cells that differ only in their subject make a
    comparison. Each cell is first checked in a JVM of its own: no timer may fire early or later than the subject's
    resolution, and an exact subject must fire in exact order. A cell that fails is not timed. That JVM also measures
    lateness and empty wake-ups in virtual time, and retained bytes with JOL. Those are the bytes of the container and
    of the handle in each owner object, without payloads, divided by the peak of live timers.
    <p>
    Every subject runs under the same event loop in virtual time. Each turn asks the subject for its next poll time, and
    the clock jumps to that time or to the next event. A queue runs at its default settings unless its name gives
    others.
    @if(subjects.contains("agrona-wheel"))
        The tick and slots of agrona-wheel are tuned to each workload.
    @endif
    The harness's own cost, where it was measured, is shown but never ranked or subtracted. Exact means a resolution of
    1 ns. "At 1 ms" admits any resolution up to 1,048,576 ns, including exact subjects.
    <p>
    @if(plan.method() == Plan.Method.TURNS)
        JMH then times each cell in several forks, with one subject per JVM. The JVMs of a round are alive together and
        take turns in short slices, so that a change in the machine's speed affects all subjects alike. A fork starts
        from a stationary population, warms up, and measures at least one window. A window is one timeout of virtual
        time or 10 × size operations, whichever is less, so that deferred work is paid for. The first forks also time
        every turn of the loop for one window.
        @if(older)
            All forks had the same seed, so the intervals leave out the workload's own variation.
        @else
            Each round has a seed of its own, which its subjects share.
        @endif
        <p>
        The heap resembles that of a server that has run for a while. Before timing starts, a full collection moves
        long-lived owners of timers, such as connections, to the old generation, and a series of young collections lets
        the collector adapt to the workload. Workloads of requests allocate an owner per request, and the young
        generation is kept small, so that collections happen during the measurement. The table of JVM flags below shows
        the size for each collector.
    @else
        JMH then timed each cell in several forks, with one subject per JVM and one JVM after another. The forks of a
        comparison were interleaved in rounds. A fork started from a stationary population, ran until that had turned
        over, warmed up, and measured at least one window. A window is one timeout of virtual time or 10 × size
        operations, whichever is less, so that deferred work is paid for. Pauses and allocation were measured once, in
        the JVM that checked the cell.
        <p>
        No collection was forced, except under g1-tenured, so the objects that owned the timers were mostly young. Under
        G1, a large container pays heavily for each reference to a young object that it stores, which widens the gaps at
        large sizes. New runs age the heap and let the JVMs take turns, so their figures are not comparable with these.
    @endif
@endif
<p>
A figure is the geometric mean of its forks, with a 95% Student-t interval on their logarithms.
@if(kind == RunKind.LATENCY)
    If a fork gave 0, it is the plain mean.
@endif
Two subjects are compared by the ratios of their forks, round by round. Only that pair's own scatter is used, since other
subjects may be steadier.
@if(timings.stream().anyMatch(Timing::isAdaptive))
    @if(!older)
        A subject that is far behind after the first round gets no further fork. Its figure is scaled by the others' drift
        since that round, and its ratio to them is assumed to have a standard error of 15%.
    @endif
    Subjects that are still undecided get extra forks, so cells differ in their number of forks. The figures of such a
    round are scaled by a common factor to remove the machine's drift. Because a pair is then tested repeatedly, a gap
    must be significant at 2% after the planned forks, and at down to 0.25% after extra ones.
@endif
<p>
A subject is faster than another if the gap is statistically significant and larger than ${margin}. The two are
equivalent if the whole 95% interval of their ratio is within ${margin} of 1. Otherwise the pair is undecided: the gap
may be nothing, or large. A subject is named fastest only if it is faster than every other, in a finished comparison
with at least ${Timing.FORKS_TO_JUDGE} forks per cell.
