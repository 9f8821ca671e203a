<%-- The answer for idle timers. --%>
@import dev.timerlab.bench.Units
@import java.util.List
@param List<String> asleep
@param List<String> waking
@param String mostCpu
@if(asleep.isEmpty() && waking.isEmpty())
    This system does not count wake-ups. The timers' threads used at most ${mostCpu} of a core.
@endif
@if(!asleep.isEmpty())
    ${Units.list(asleep)} never woke.
@endif
@if(!waking.isEmpty())
    Wake-ups per second: ${Units.list(waking)}.
@endif
