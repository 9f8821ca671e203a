<%-- The small print under each kind of chart. --%>
@import dev.timerlab.bench.WorkloadInfo
@import dev.timerlab.bench.result.Metric
@import dev.timerlab.bench.result.Plan
@import dev.timerlab.bench.result.RunKind
@import java.util.List
@param Topic topic
@param List<ComparisonResult> comparisons
!{ComparisonResult first = comparisons.get(0);}
!{Plan plan = first.info().plan();}
@if(topic == Topic.SLICES)
    Each tick is one timed slice, and each line of ticks is one JVM, with the first at the top.
@elseif(topic == Topic.PAUSES)
    @if(!first.info().predatesFormatThree())
        Turns of the loop are measured in the thread's CPU time, without those that include a collection. The longest turn is
        the worst that any fork measured.
    @elseif(plan.method() == Plan.Method.TURNS)
        Turns of the loop are timed by the wall clock, without those that include a collection. The longest turn is the worst
        that any fork measured.
    @else
        Turns of the loop are timed by the wall clock. They include any pause of the collector or the machine.
    @endif
@elseif(topic == Topic.MEMORY)
    Retained bytes are those of the container and the handles, without payloads, divided by the peak of live timers.
@else
    @if(topic == Topic.COST)
        Each subject is shown with its resolution.
        @if(first.cell("no-op").isPresent())
            The grey area is the floor: what the harness costs with no queue in it.
        @endif
        @if(comparisons.size() > 1)
            Subjects are set slightly apart sideways.
        @endif
    @elseif(topic == Topic.SWEEPS)
        @if(comparisons.size() == 1)
            A subject marked "not swept" is the cheapest of the others, and was measured once.
        @endif
    @elseif(topic == Topic.SPEED_UP)
        Right of the line at 1× the subject is faster, and in the red area it is slower. A red number is a clear loss. The
        scale is logarithmic.
        @if(first.info().kind() == RunKind.LATENCY)
            !{var measures = comparisons.stream().map(each -> LatencyPage.scenario(each).headline()).toList();}
            @if(measures.contains(Metric.P50_NS))
                Lateness and round trips are compared by their medians.
            @endif
            @if(measures.contains(Metric.PAIRS_PER_S))
                Setting and cancelling is compared by its rate.
            @endif
            @if(measures.contains(Metric.CPU_NS_PER_TIMER))
                Firing is compared by its CPU time.
            @endif
        @endif
    @elseif(topic == Topic.COLLECTORS)
        The panels share one scale. A grey row was not timed.
    @else
        @for(WorkloadInfo workload : plan.workloads())
            @if(workload.name().equals(first.workload()))
                ${workload.shape()}
            @endif
        @endfor
        ${topic == Topic.RATE ? "Higher" : "Lower"} is better. Solid markers are TimerLab's.
        @if(first.cell("floor").isPresent())
            The floor is the load with no timer behind it.
        @endif
    @endif
    @if(first.ranking().timing().forks() == 1)
        With one fork there are no intervals.
    @else
        Bars are 95% intervals from ${ComparisonResult.forks(comparisons)}.
        @if(topic != Topic.SPEED_UP && comparisons.stream().flatMap(each -> each.timed().stream()).anyMatch(cell -> cell.forks().size() == 1))
            A subject without a bar had one fork, because it could not change an answer.
        @endif
    @endif
@endif
