/** Gathers what the advice needs to know of a trace, in one pass. Its memory follows the live timers, and not the rows. */
@NullMarked
package dev.timerlab.bench.advice.profile;

import org.jspecify.annotations.NullMarked;
