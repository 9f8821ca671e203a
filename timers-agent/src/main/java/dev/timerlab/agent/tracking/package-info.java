/** What hooks report to, on the program's threads. It remembers services and classes, and never a timer. */
@NullMarked
package dev.timerlab.agent.tracking;

import org.jspecify.annotations.NullMarked;
