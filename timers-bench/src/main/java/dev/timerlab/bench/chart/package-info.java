/**
 * Drawing. A {@link dev.timerlab.bench.chart.LineChart} or a {@link dev.timerlab.bench.chart.RowChart} makes a {@link dev.timerlab.bench.chart.Figure}, which
 * gives an image, a PNG or an SVG. Any other chart with a row for each name is built on a {@link dev.timerlab.bench.chart.RowLayout}, and
 * a figure of another kind draws on a {@link dev.timerlab.bench.chart.Canvas}.
 */
@NullMarked
package dev.timerlab.bench.chart;

import org.jspecify.annotations.NullMarked;
