package dev.timerlab.bench.trace;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.trace.CsvHeader.TimeColumn;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Reads the trace CSV: a header, then a time, an operation, a timer and a deadline in each row. */
final class CsvRows implements Rows {
    static final TraceFormat FORMAT = new TraceFormat(
            "csv", List.of(".csv", ".tsv"), line -> CsvHeader.parse(line).isPresent(), CsvRows::new);

    private static final List<Op> OPS = List.of(Op.values());

    private final TraceText text;
    private final long headerLine;
    private final int width;
    private final TimeColumn timeColumn;
    private final int opColumn;
    private final int timerColumn;
    private final TimeColumn deadlineColumn;
    /** Negative unless the file is a recording. */
    private final int noteColumn;

    private final CsvTimes times;
    private final TimerCells timers = new TimerCells();
    private final RecorderNotes notes;
    private final CSVParser parser;
    private final Iterator<CSVRecord> records;

    private long now = Long.MIN_VALUE;
    /** The column that was looked at last, in which any fault lies. */
    private int reading;

    private CsvRows(TraceText text) {
        this.text = text;
        CsvHeader header = CsvHeader.find(text);
        headerLine = text.line();
        width = header.names().size();
        timeColumn = header.timeColumn("time", text);
        opColumn = header.column("op", text);
        timerColumn = header.column("timer", text);
        deadlineColumn = header.timeColumn("deadline", text);
        noteColumn = header.names().indexOf(RecorderNotes.COLUMN);
        notes = new RecorderNotes(text);
        times = new CsvTimes(text, header.delimiter());
        try {
            parser = CsvHeader.dialect(header.delimiter()).parse(text.rest());
        } catch (IOException e) {
            throw text.problem("cannot read: " + e.getMessage());
        }
        records = parser.iterator();
    }

    @Override
    public @Nullable Row next() {
        for (CSVRecord cells = nextRecord(); cells != null; cells = nextRecord()) {
            if (!isBlankFrom(cells, 0)) {
                return text.isCutOff(headerLine + parser.getCurrentLineNumber()) ? lastRow(cells) : row(cells);
            }
        }
        if (noteColumn >= 0) {
            notes.endOfFile();
        }
        return null;
    }

    /**
     * Reads a row that has no line break. A recording or a compressed file shows whether it is whole. Any other file may
     * have been typed that way, so the row counts unless it is only the beginning of one.
     */
    private @Nullable Row lastRow(CSVRecord cells) {
        if (text.isTruncated() || (noteColumn >= 0 && !RecorderNotes.isEnd(trim(cell(cells, noteColumn))))) {
            text.skipCutLine();
            return null;
        }
        int last = cells.size() - 1;
        try {
            Row row = row(cells);
            if (reading == last && last == deadlineColumn.index() && row.deadline() < row.time()) {
                text.warn("the last deadline is already past and has no line break after it, so it may be cut off");
            }
            return row;
        } catch (BadInputException e) {
            if (reading < last || (cells.size() >= width && !cells.get(last).isEmpty())) {
                throw e;
            }
            text.skipCutLine();
            return null;
        }
    }

    private @Nullable CSVRecord nextRecord() {
        text.startRecord(headerLine + parser.getCurrentLineNumber() + 1);
        try {
            return records.hasNext() ? records.next() : null;
        } catch (UncheckedIOException e) {
            if (text.isCutOff() && text.isTruncated()) {
                text.skipCutLine();
                return null;
            }
            throw text.problem("a quote is not closed, or text follows the closing quote");
        }
    }

    private Row row(CSVRecord cells) {
        if (!isBlankFrom(cells, width)) {
            throw text.problem("the row has " + cells.size() + " cells and the header " + width
                    + "; quote a cell that holds the delimiter");
        }
        if (noteColumn >= 0) {
            notes.read(trim(cell(cells, noteColumn)));
        }
        long time = nanos(cells, timeColumn);
        if (time < now) {
            throw text.problem("time goes back, from " + now + " ns to " + time + " ns; sort the rows by time");
        }
        now = time;
        Op op = op(trim(cell(cells, opColumn)));
        return switch (op) {
            case SCHEDULE, RESCHEDULE -> new Row(time, op, timer(cells), nanos(cells, deadlineColumn));
            case CANCEL -> Row.cancel(time, timer(cells));
            case POLL -> Row.poll(time);
        };
    }

    private long nanos(CSVRecord cells, TimeColumn column) {
        return times.nanos(column, trim(cell(cells, column.index())));
    }

    private Op op(String cell) {
        for (Op op : OPS) {
            if (op.name().equalsIgnoreCase(cell)) {
                return op;
            }
        }
        throw text.problem("unknown op " + TraceText.quote(cell) + "; choose from schedule, reschedule, cancel, poll");
    }

    /** A name is kept as it is: spaces inside its quotes count, and so does letter case. */
    private String timer(CSVRecord cells) {
        return timers.name(text.timerName(cell(cells, timerColumn)));
    }

    private String cell(CSVRecord cells, int index) {
        reading = index;
        return index < cells.size() ? cells.get(index) : "";
    }

    private static boolean isBlankFrom(CSVRecord cells, int first) {
        for (int index = first; index < cells.size(); index++) {
            if (!trim(cells.get(index)).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    static String trim(String cell) {
        return cell.replace('\u00A0', ' ').strip();
    }
}
