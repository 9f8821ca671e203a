/** Turns a stored run into answers, charts, tables and pages. It reads no clock, locale or machine property. */
@NullMarked
package dev.timerlab.bench.report;

import org.jspecify.annotations.NullMarked;
