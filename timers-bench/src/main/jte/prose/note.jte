<%-- The small print under each kind of chart. --%>
@import dev.timerlab.bench.WorkloadInfo
@import dev.timerlab.bench.result.Plan
@import java.util.List
@param Topic topic
@param List<ComparisonResult> comparisons
!{ComparisonResult first = comparisons.get(0);}
!{Plan plan = first.info().plan();}
@if(topic == Topic.RELATIVE_COST)
    Under each ratio is the time in ns per operation. A blank cell was not planned.
    @if(first.ranking().timing().canJudge())
        A solid frame marks the fastest of a row, with "=" where cells are equivalent. A dashed frame with "?" means
        undecided: this run cannot tell whether that cell is the fastest.
    @else
        With so few forks, the differences may be noise.
    @endif
@elseif(topic == Topic.SLICES)
    Each tick is one slice, and each line of ticks is one JVM, with the first at the top.
@elseif(topic == Topic.PAUSES)
    Turns of the loop are timed by the wall clock.
    @if(plan.method() == Plan.Method.TURNS)
        The percentile and the longest turn leave out the turns with a collection.
    @else
        They include any pause of the collector or the machine.
    @endif
@elseif(topic == Topic.MEMORY)
    Retained bytes are those of the container and the handles, without payloads, divided by the peak of live timers.
@elseif(topic == Topic.CPU)
    Process CPU includes the collector's threads, but on Linux not the JIT compilers. Each row ends with the subject's resolution.
@else
    @if(topic == Topic.COST)
        Each subject is shown with its resolution.
        @if(comparisons.size() > 1)
            Subjects are set slightly apart sideways.
        @endif
    @elseif(topic == Topic.SWEEPS)
        @if(comparisons.size() == 1)
            A subject marked "not swept" is the cheapest of the others, and was measured once.
        @endif
    @elseif(topic == Topic.LATENESS)
        Lower left is better.
    @else
        @for(WorkloadInfo workload : plan.workloads())
            @if(workload.name().equals(first.workload()))
                ${workload.shape()}
            @endif
        @endfor
        ${topic == Topic.RATE ? "Higher" : "Lower"} is better. Solid markers are TimerLab's.
    @endif
    @if(first.ranking().timing().forks() == 1)
        With one fork there are no intervals.
    @else
        Bars are 95% intervals from ${ComparisonResult.forks(comparisons)}.
    @endif
@endif
