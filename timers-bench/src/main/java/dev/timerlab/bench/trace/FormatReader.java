package dev.timerlab.bench.trace;

/** Turns the text of one trace format into rows. */
interface FormatReader extends Rows, AutoCloseable {
    /** Gives any warning about all the rows that were read, and frees what the reader holds. */
    @Override
    default void close() {}
}
