/** A document of sections, figures and tables, written as one offline HTML file and as Markdown. All its text stays text. */
@NullMarked
package dev.timerlab.bench.report.page;

import org.jspecify.annotations.NullMarked;
