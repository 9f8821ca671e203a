/** The parameters of queues and workloads, and the values that users give them. */
@NullMarked
package dev.timerlab.bench.setting;

import org.jspecify.annotations.NullMarked;
