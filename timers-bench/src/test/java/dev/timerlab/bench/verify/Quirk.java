package dev.timerlab.bench.verify;

/** What a {@link QuirkyQueue} does differently: a fault, with the rule that it breaks, or a liberty that is allowed. */
public enum Quirk {
    NONE(null),
    /** An odd resolution, late firing, any order and early poll times. */
    COARSE(null),

    FIRES_ONE_EARLY(Rule.EARLY),
    COMPARES_BY_SUBTRACTION(Rule.EARLY),
    CLOCK_NEVER_STEPS_BACK(Rule.EARLY),
    NEVER_FIRES_THE_MAXIMUM(Rule.LATE),
    COARSER_THAN_IT_SAYS(Rule.LATE),
    TIES_LAST_IN_FIRST_OUT(Rule.ORDER),
    RESCHEDULE_KEEPS_ITS_PLACE(Rule.ORDER),
    SEQUENCE_OF_16_BITS(Rule.ORDER),
    WAKES_WHEN_EMPTY(Rule.NEXT_POLL),
    STALE_HINT_AFTER_RESCHEDULE(Rule.NEXT_POLL),
    SPINS(Rule.NEXT_POLL),
    CREEPS_UP_ON_A_LONE_TIMER(Rule.NEXT_POLL),
    ID_ZERO(Rule.IDS),
    IDS_RESTART_AFTER_CLEAR(Rule.IDS),
    IDS_OF_8_BITS(Rule.IDS),
    IDS_OF_16_BITS(Rule.IDS),
    IGNORES_THE_TOP_BIT_OF_AN_ID(Rule.IDS),
    EXPIRES_A_BATCH(Rule.ANSWER),
    SWALLOWS_EXCEPTIONS(Rule.CALLBACKS),
    LOSES_A_TIMER_WHEN_A_CALLBACK_THROWS(Rule.ANSWER),
    EXCEEDS_THE_LIMIT(Rule.ANSWER),
    OLD_DEADLINE_AFTER_RESCHEDULE(Rule.ANSWER),
    VISITS_A_SHARED_PAYLOAD_ONCE(Rule.ANSWER),
    LOSES_A_TIMER_PAST_4096(Rule.ANSWER),
    ACCEPTS_NULL(Rule.MEMORY),
    KEEPS_THE_LAST_PAYLOAD(Rule.MEMORY),
    LEAKS_ON_CANCEL(Rule.MEMORY),
    THROWS_ON_A_NEGATIVE_ID(Rule.THROWS),
    RECURSES_ON_CLEAR(Rule.THROWS);

    final Rule breaks;

    Quirk(Rule breaks) {
        this.breaks = breaks;
    }
}
