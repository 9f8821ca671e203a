/** Everything that runs in a child JVM, and the one way to start such a JVM and talk to it. */
@NullMarked
package dev.timerlab.bench.harness;

import org.jspecify.annotations.NullMarked;
