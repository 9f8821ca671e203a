<%-- The paragraphs that open each section. <p> starts a new paragraph. --%>
@import dev.timerlab.bench.result.Plan
@param Topic topic
@param Plan.Method method
@if(topic == Topic.RELATIVE_COST)
    Each row is a workload at one number of live timers, and a lighter cell is cheaper. Read a queue's resolution beside
    its speed: a queue that may fire a tick late is doing an easier job than an exact one.
@elseif(topic == Topic.SWEEPS)
    Each chart varies one setting of a queue or a workload, and keeps the others fixed.
@elseif(topic == Topic.COST)
    A flat line is a cost that does not grow with the number of timers. Every cost includes the event loop and the
    workload's own work.
@elseif(topic == Topic.SLICES)
    These are the timed slices as they were measured. Scatter along a line comes from the machine, from collections, or
    from work that the queue does in batches. A line that stands apart is a JVM that was slower or faster throughout.
@elseif(topic == Topic.CPU)
    Process CPU counts every thread of the JVM. Where it exceeds the time, the collector or the compiler was working on
    another core. Where it is well below the time, the JVM was waiting for a core, so the machine was busy. The table
    "Cost of every cell" gives the CPU at every size, and the number of collections in all of a cell's forks.
@elseif(topic == Topic.PAUSES)
    A mean hides the turn of the loop in which a wheel cascades or an array grows.
    @if(method == Plan.Method.TURNS)
        Each of the first forks times every turn of one window, and the percentile and the longest turn are the medians
        over those windows. Turns in which the collector ran are left out of both, so that they show the queue's own
        pauses. The longest turn with a collection is shown separately.
    @else
        The longest turn is a single sample, and may have been caused by the collector or the machine. The percentile is
        steadier.
    @endif
@elseif(topic == Topic.MEMORY)
    This section shows how much memory a queue holds, and how much it allocates in a steady state.
    @if(method == Plan.Method.TURNS)
        In a workload of requests, the allocation includes the object that owns each request's timer.
    @endif
@elseif(topic == Topic.LATENESS)
    A coarse tick saves time, but timers fire later. An empty wake-up is a turn that the queue asked for and in which it
    fired nothing. In a real loop, each one is a return from sleep.
@elseif(topic == Topic.WORKLOADS)
    Find the workload that looks like your own, and trust its rows above the others.
@elseif(topic == Topic.PEERS)
    The speed-up is the rate of a TimerLab subject over the peer's rate, or the peer's median over that subject's
    median. Above 1, TimerLab is ahead. The outcome says how the TimerLab subject stands to the peer.
@elseif(topic == Topic.TIMER_LATENESS)
    Every deadline is fixed in advance and lateness counts from it, so a stall shows in each timer that it delays. A
    timer that fires early counts as on time. Only Kafka's may do so, because of its rounding.
    <p>
    Linux's default timer slack of 50 µs explains most of timerfd's lead over parking: the kernel may end a parked
    thread's wait that much late, but allows a timerfd no slack. A Selector's timeout is in whole milliseconds, and a
    wheel with a tick is doing an easier job.
    <p>
    Process CPU includes the thread that makes the load, but on Linux not the JIT compilers. Timer CPU and timer
    wake-ups are those of the threads that the subject started. A wake-up is a voluntary context switch.
@elseif(topic == Topic.IDLE)
    The figures for the process include the JVM's own threads and the measurement itself, which no timer can avoid.
@elseif(topic == Topic.RATE)
    A pair is one schedule and one cancel. The main scenario is rpc, which cancels a random timeout. The clock runs
    until the timer has applied every call, so a backlog counts, and callers wait while they are half a million pairs
    ahead. A window of a few seconds includes young collections, but may end before the old generation is collected.
    <p>
    A subject that keeps its cancelled timeouts runs out of memory sooner or later. If the fork ends first, its rate is
    marked as not sustained and is not ranked.
@elseif(topic == Topic.ECHO)
    Requests go out over loopback at times fixed in advance, and a round trip counts from that time. Each request moves
    two timers, and a quiet connection gets heartbeats. Here, timer CPU and timer wake-ups are those of the server's
    thread. System calls take most of that CPU, so expect the queues to be close.
@endif
<p>
@if(topic == Topic.PAUSES || topic == Topic.MEMORY || topic == Topic.LATENESS)
    The charts show each workload at its largest size, and the table shows every size.
@endif
