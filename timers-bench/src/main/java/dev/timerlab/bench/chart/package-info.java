/**
 * Drawing. A {@link dev.timerlab.bench.chart.LineChart} or a {@link dev.timerlab.bench.chart.RowChart} makes a {@link dev.timerlab.bench.chart.Figure}, which
 * gives an image, a PNG or an SVG. A figure of another kind draws on a {@link dev.timerlab.bench.chart.Canvas}, with a {@link dev.timerlab.bench.chart.Plot} wherever it has axes.
 */
@NullMarked
package dev.timerlab.bench.chart;

import org.jspecify.annotations.NullMarked;
