package dev.timerlab.bench.verify;

/** What a {@link QuirkyQueue} does differently: a fault, with the rule that it breaks, or a liberty that is allowed. */
public enum Quirk {
    NONE(null),
    /** An odd resolution, late firing, any order and early poll times. */
    COARSE(null),

    FIRES_ONE_EARLY(FailureKind.EARLY),
    COMPARES_BY_SUBTRACTION(FailureKind.EARLY),
    CLOCK_NEVER_STEPS_BACK(FailureKind.EARLY),
    NEVER_FIRES_THE_MAXIMUM(FailureKind.LATE),
    COARSER_THAN_IT_SAYS(FailureKind.LATE),
    TIES_LAST_IN_FIRST_OUT(FailureKind.ORDER),
    RESCHEDULE_KEEPS_ITS_PLACE(FailureKind.ORDER),
    SEQUENCE_OF_16_BITS(FailureKind.ORDER),
    WAKES_WHEN_EMPTY(FailureKind.NEXT_POLL),
    STALE_HINT_AFTER_RESCHEDULE(FailureKind.NEXT_POLL),
    SPINS(FailureKind.NEXT_POLL),
    CREEPS_UP_ON_A_LONE_TIMER(FailureKind.NEXT_POLL),
    ID_ZERO(FailureKind.IDS),
    IDS_RESTART_AFTER_CLEAR(FailureKind.IDS),
    IDS_OF_8_BITS(FailureKind.IDS),
    IDS_OF_16_BITS(FailureKind.IDS),
    IGNORES_THE_TOP_BIT_OF_AN_ID(FailureKind.IDS),
    EXPIRES_A_BATCH(FailureKind.ANSWER),
    SWALLOWS_EXCEPTIONS(FailureKind.CALLBACKS),
    LOSES_A_TIMER_WHEN_A_CALLBACK_THROWS(FailureKind.ANSWER),
    EXCEEDS_THE_LIMIT(FailureKind.ANSWER),
    OLD_DEADLINE_AFTER_RESCHEDULE(FailureKind.ANSWER),
    VISITS_A_SHARED_PAYLOAD_ONCE(FailureKind.ANSWER),
    LOSES_A_TIMER_PAST_4096(FailureKind.ANSWER),
    ACCEPTS_NULL(FailureKind.MEMORY),
    KEEPS_THE_LAST_PAYLOAD(FailureKind.MEMORY),
    LEAKS_ON_CANCEL(FailureKind.MEMORY),
    THROWS_ON_A_NEGATIVE_ID(FailureKind.THROWS),
    RECURSES_ON_CLEAR(FailureKind.THROWS);

    final FailureKind breaks;

    Quirk(FailureKind breaks) {
        this.breaks = breaks;
    }
}
