/** What a run measured, and how its folder stores it. */
@NullMarked
package dev.timerlab.bench.result;

import org.jspecify.annotations.NullMarked;
