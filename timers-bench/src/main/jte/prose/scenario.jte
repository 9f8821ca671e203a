<%-- What a reader must know beside the answer of a latency scenario. --%>
@import dev.timerlab.bench.Units
@param boolean hasFloor
@param int callers
@param int cores
@if(hasFloor)
    floor is not a timer, and is never ranked. It only reads the clock, and allocates and cancels a handle, so no timer
    can be expected to beat it.
@endif
@if(callers > 1 && callers >= cores)
    The machine had ${Units.count(cores, "core")} for the ${callers} callers and the timer's own thread, so they took
    turns. This does not show how a timer scales with more cores.
@endif
