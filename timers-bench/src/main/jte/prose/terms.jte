<%-- The terms that a report's recommendation uses. --%>
@import dev.timerlab.bench.result.RunKind
@param RunKind kind
@param boolean hasFloor
@if(kind == RunKind.MATRIX)
    A peer is a queue from another project, such as Netty, Caffeine or the JDK. A comparison is one workload at one number
    of live timers, and a cell is one queue in it. An exact queue fires timers on time and in order.
@else
    A peer is a timer from another project, such as Netty, Kafka or the JDK. A comparison is one scenario, and a cell is one
    timer in it.
    @if(hasFloor)
        The floor is the load with no timer behind it.
    @endif
@endif
Averages are geometric means.
