<%-- The paragraphs that open each section. <p> starts a new paragraph. --%>
@import dev.timerlab.bench.result.Plan
@param Topic topic
@param Plan.Method method
@if(topic == Topic.CHOOSER)
    The fastest queue depends on the workload, on the number of live timers, and on how late a timer may fire. A queue that
    may fire a tick late has an easier job than an exact one.
@elseif(topic == Topic.WORKLOADS)
    Open the workload that looks like your own, and trust it above the averages.
@elseif(topic == Topic.COLLECTORS)
    What a queue pays for storing a reference depends on the garbage collector and the JDK. Each speed-up is over the best
    of the peers that ran under that collector.
@elseif(topic == Topic.SWEEPS)
    Each chart varies one setting of a queue or a workload, and keeps the others fixed.
@elseif(topic == Topic.PROFILES)
    Each cell ran once more under Flight Recorder, which sampled it every millisecond for about a second. A method's share is that of the
    samples in which it was on top of the stack, so it leaves out the methods that it calls. Shares are rough where the
    compiler has merged several methods. The time in the collector is the share for which it stopped the program. The
    recordings are in the run's folder, under profiles, for the jfr command or JDK Mission Control.
@elseif(topic == Topic.READING)
    Every cost includes the event loop and the workload's own work. A flat line is a cost that does not grow with the
    number of timers. The outcome in a table says how a queue stands to the one with the lowest cost, whatever their
    resolutions.
    <p>
    @if(method == Plan.Method.TURNS)
        The raw samples are the timed slices as they were measured. Scatter along a line comes from the machine, from
        collections, or from work that the queue does in batches. A line that stands apart is a JVM that was slower or
        faster throughout.
        <p>
        Process CPU counts every thread of the JVM, except the JIT compilers on Linux. Where it exceeds the time, the
        collector was working on another core. Where it is well below the time, the JVM was waiting for a core, so the
        machine was busy.
        <p>
    @endif
    A mean hides the turn of the loop in which a wheel cascades or an array grows, so pauses are shown separately.
    @if(method == Plan.Method.TURNS)
        Each of the first forks times every turn of one window. Turns in which the collector ran are left out of the percentile and the longest turn, so that those show the queue's own
        pauses. The tables give the longest turn with a collection. In a workload of requests, the bytes allocated include
        the object that owns each request's timer.
    @else
        The longest turn is a single sample, and may have been caused by the collector or the machine. The percentile is
        steadier.
    @endif
    <p>
    A coarse tick saves time, but timers fire later. An empty wake-up is a turn that the queue asked for and in which it
    fired nothing. In a real loop, each one is a return from sleep.
@elseif(topic == Topic.PEERS)
    The speed-up is the rate of a TimerLab subject over the peer's rate, or the peer's median or CPU time over that
    subject's. Above 1, TimerLab is ahead. The outcome says how the TimerLab subject stands to the peer.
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
@elseif(topic == Topic.FIRING)
    One thread sets timers as fast as it can, and every timer fires. The cost is the CPU time of the whole process,
    including that thread, over the number of timers. A timer with a tick does an easier job: it wakes once per tick and
    need not keep the order of deadlines within one.
@elseif(topic == Topic.ECHO)
    Requests go out over loopback at times fixed in advance, and a round trip counts from that time. Each request moves
    two timers, and a quiet connection gets heartbeats. Here, timer CPU and timer wake-ups are those of the server's
    thread. System calls take most of that CPU, so expect the queues to be close.
@endif
