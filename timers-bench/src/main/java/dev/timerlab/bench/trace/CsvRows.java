package dev.timerlab.bench.trace;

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
    private static final char UNDECODABLE = '\uFFFD';

    private final TraceText text;
    private final long headerLine;
    private final int width;
    private final TimeColumn timeColumn;
    private final int opColumn;
    private final int timerColumn;
    private final TimeColumn deadlineColumn;
    private final CsvTimes times;
    private final CSVParser parser;
    private final Iterator<CSVRecord> records;

    private long now = Long.MIN_VALUE;

    private CsvRows(TraceText text) {
        this.text = text;
        CsvHeader header = CsvHeader.find(text);
        headerLine = text.line();
        width = header.names().size();
        timeColumn = header.timeColumn("time", text);
        opColumn = header.column("op", text);
        timerColumn = header.column("timer", text);
        deadlineColumn = header.timeColumn("deadline", text);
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
                return row(cells);
            }
        }
        return null;
    }

    private @Nullable CSVRecord nextRecord() {
        text.startRecord(headerLine + parser.getCurrentLineNumber() + 1);
        try {
            return records.hasNext() ? records.next() : null;
        } catch (UncheckedIOException e) {
            throw text.problem("a quote is not closed, or text follows the closing quote");
        }
    }

    private Row row(CSVRecord cells) {
        if (!isBlankFrom(cells, width)) {
            throw text.problem("the row has " + cells.size() + " cells and the header " + width
                    + "; quote a cell that holds the delimiter");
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
        String name = cell(cells, timerColumn);
        if (name.isEmpty()) {
            throw text.problem("timer is missing");
        }
        if (name.indexOf(UNDECODABLE) >= 0) {
            throw text.problem("timer " + TraceText.quote(name) + " is not UTF-8 text; save the file as UTF-8");
        }
        return name;
    }

    private static String cell(CSVRecord cells, int index) {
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

    private static String trim(String cell) {
        return cell.replace('\u00A0', ' ').strip();
    }
}
