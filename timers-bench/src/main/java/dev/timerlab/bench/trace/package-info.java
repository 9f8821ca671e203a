/** Recordings of a program's timers: their file formats, read as a stream of rows or loaded whole. */
@NullMarked
package dev.timerlab.bench.trace;

import org.jspecify.annotations.NullMarked;
