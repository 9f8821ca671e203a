/** Puts calls of the agent into the program's classes, and reads the fields of its objects. It knows nothing of timers. */
@NullMarked
package dev.timerlab.agent.hook;

import org.jspecify.annotations.NullMarked;
