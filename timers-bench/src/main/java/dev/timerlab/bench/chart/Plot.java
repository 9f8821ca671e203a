package dev.timerlab.bench.chart;

/** A rectangle of a figure with two axes. */
record Plot(Box box, Axis across, Axis up) {
    /** A plot's place in its figure. Its labels lie outside it. */
    record Box(int left, int top, int width, int height) {
        int right() {
            return left + width;
        }

        int bottom() {
            return top + height;
        }

        /** Where a value lies on an axis that runs across the box. */
        double x(Axis across, double value) {
            return left + width * across.fraction(value);
        }

        /** Draws an axis with its grid lines, a title above the box and a unit below it. A label that would touch the last one is left out. */
        void frame(Canvas canvas, Axis across, String title, String unit) {
            double free = Double.NEGATIVE_INFINITY;
            for (double tick : across.ticks()) {
                double x = x(across, tick);
                canvas.line(x, top, x, bottom(), Canvas.GRID);
                String label = across.format().apply(tick);
                double half = Pen.QUIET.width(label) / 2;
                if (x - half >= free) {
                    canvas.centre(label, x, bottom() + 12, Pen.QUIET);
                    free = x + half + 3;
                }
            }
            canvas.line(left, bottom(), right(), bottom(), Canvas.RULE);
            canvas.centre(unit, left + width / 2.0, bottom() + 30, Pen.QUIET);
            canvas.left(title, left, top - 12, Pen.STRONG);
        }
    }

    /** Where a data point lies in the figure. */
    Point place(double x, double y) {
        return new Point(box.x(across, x), y(y));
    }

    double y(double value) {
        return box.bottom() - box.height() * up.fraction(value);
    }

    /** Draws both axes, with their grid lines and titles. */
    void frame(Canvas canvas, String acrossTitle, String upTitle) {
        for (double tick : up.ticks()) {
            canvas.line(box.left(), y(tick), box.right(), y(tick), Canvas.GRID);
            canvas.right(up.format().apply(tick), box.left() - 6, y(tick), Pen.QUIET);
        }
        box.frame(canvas, across, upTitle, acrossTitle);
    }
}
