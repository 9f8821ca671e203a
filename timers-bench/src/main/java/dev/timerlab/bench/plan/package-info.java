/** Turns what a user asks for into a plan: its cells, their JVMs, and their shards. */
@NullMarked
package dev.timerlab.bench.plan;

import org.jspecify.annotations.NullMarked;
