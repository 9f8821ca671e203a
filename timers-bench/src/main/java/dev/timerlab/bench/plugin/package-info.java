/** Loads users' own queues from a jar. */
@NullMarked
package dev.timerlab.bench.plugin;

import org.jspecify.annotations.NullMarked;
