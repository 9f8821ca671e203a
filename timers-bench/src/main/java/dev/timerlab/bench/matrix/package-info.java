/** Plans a run, and checks, measures and stores each of its cells. */
@NullMarked
package dev.timerlab.bench.matrix;

import org.jspecify.annotations.NullMarked;
