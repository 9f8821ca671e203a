/** Before and after: which cells changed between two stored runs, or between two builds that raced in one run. */
@NullMarked
package dev.timerlab.bench.report.compare;

import org.jspecify.annotations.NullMarked;
