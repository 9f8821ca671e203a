/** What a latency run stores, and its folder. */
@NullMarked
package dev.timerlab.bench.latency.result;

import org.jspecify.annotations.NullMarked;
