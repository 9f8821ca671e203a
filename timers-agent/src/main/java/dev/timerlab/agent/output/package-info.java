/** Writes the traces and the summary, on the agent's own thread. */
@NullMarked
package dev.timerlab.agent.output;

import org.jspecify.annotations.NullMarked;
