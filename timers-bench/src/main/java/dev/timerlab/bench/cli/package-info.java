/** The command line. */
@NullMarked
package dev.timerlab.bench.cli;

import org.jspecify.annotations.NullMarked;
