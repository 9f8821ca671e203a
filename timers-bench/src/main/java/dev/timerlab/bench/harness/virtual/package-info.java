/** What runs in a cell's child JVMs: the check, the untimed passes and the JMH benchmark. */
@NullMarked
package dev.timerlab.bench.harness.virtual;

import org.jspecify.annotations.NullMarked;
