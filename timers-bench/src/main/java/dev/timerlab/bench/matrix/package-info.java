/** Carries out a plan: starts its JVMs, stores their results, and tells of progress. */
@NullMarked
package dev.timerlab.bench.matrix;

import org.jspecify.annotations.NullMarked;
