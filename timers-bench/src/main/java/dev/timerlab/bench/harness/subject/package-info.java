/** What is measured: our queues, their peers and the baselines, behind one interface. */
@NullMarked
package dev.timerlab.bench.harness.subject;

import org.jspecify.annotations.NullMarked;
