/** Two runs side by side: which cells changed by more than noise and the machine's drift explain. */
@NullMarked
package dev.timerlab.bench.report.compare;

import org.jspecify.annotations.NullMarked;
