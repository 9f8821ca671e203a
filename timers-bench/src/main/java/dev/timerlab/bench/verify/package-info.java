/** Checks a queue against the contract in a child JVM, and shrinks a failure to a few lines of Java. */
@NullMarked
package dev.timerlab.bench.verify;

import org.jspecify.annotations.NullMarked;
