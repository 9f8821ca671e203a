package dev.timerlab.bench.trace;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.trace.CsvHeader.TimeColumn;
import dev.timerlab.bench.trace.LookAhead.TextRecord;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads the trace CSV: a header, then a time, an operation, a timer and a deadline in each row. */
final class CsvTraceReader implements FormatReader {
    private static final List<Op> OPS = List.of(Op.values());
    private static final char NO_BREAK_SPACE = '\u00A0';

    private final TraceText text;
    private final int width;
    private final TimeColumn timeColumn;
    private final int opColumn;
    private final int timerColumn;
    private final TimeColumn deadlineColumn;
    /** Negative unless the file is a recording. */
    private final int noteColumn;

    private final RoundingCheck rounding;
    private final TimeCells times;
    private final TimerCells timers = new TimerCells();
    private final NoteColumn notes;
    private final LookAhead records;

    private long now = Long.MIN_VALUE;
    /** The column that was read last. If a row is refused, this is where its fault is. */
    private int lastColumnRead;

    private String[] lastCells = {};

    private CsvTraceReader(TraceText text, CsvHeader header) {
        this.text = text;
        width = header.names().size();
        timeColumn = header.timeColumn("time", text);
        opColumn = header.column("op", text);
        timerColumn = header.column("timer", text);
        deadlineColumn = header.timeColumn("deadline", text);
        noteColumn = header.names().indexOf(NoteColumn.COLUMN);
        notes = new NoteColumn(text);
        rounding = new RoundingCheck(text);
        boolean inNanoseconds = timeColumn.exponent() == 0 && deadlineColumn.exponent() == 0;
        times = new TimeCells(
                text, new DecimalMarks(text, header.delimiter(), inNanoseconds, this::searchTimes), rounding);
        records = new LookAhead(text, new CsvRecords(text, header.delimiter())::next);
    }

    /** Reads the header, which shows whether the file is a recording with true times. */
    static FormatReader open(TraceText text) {
        CsvHeader header = CsvHeader.find(text);
        CsvTraceReader csv = new CsvTraceReader(text, header);
        return header.names().contains(RecordingReader.EVENT_COLUMN) ? new RecordingReader(csv, header, text) : csv;
    }

    @Override
    public @Nullable Row next() {
        for (TextRecord next = records.next(); next != null; next = records.next()) {
            if (!isBlankFrom(next.cells(), 0)) {
                return text.isCutOff(next.lastLine()) ? lastRow(next.cells()) : row(next.cells());
            }
        }
        if (noteColumn >= 0) {
            notes.endOfFile();
        }
        return null;
    }

    @Override
    public RecordingNotes notes() {
        return notes.all();
    }

    String cellOfLastRow(int column) {
        return trim(cellOrEmpty(lastCells, column));
    }

    long nanosOfLastRow(String name, int column) {
        return nanos(lastCells, new TimeColumn(name, column, 0));
    }

    String timerOfLastRow() {
        return timer(lastCells);
    }

    /** See {@link NoteColumn#task}. */
    @Nullable
    String task(String number) {
        return notes.task(number);
    }

    @Override
    public void close() {
        rounding.finish();
        records.close();
    }

    /**
     * Reads a last row that has no line break, which may or may not have been cut off. A recording shows a cut by its
     * missing end note, and a compressed file by its missing trailer. In any other file the line break may simply have been
     * left out. There the row counts if it is valid, and is skipped if it is only the beginning of a valid row: that is, if
     * the fault lies in its last cell or beyond, and the row stops short of the header's width.
     */
    private @Nullable Row lastRow(String[] cells) {
        if (text.isTruncated() || (noteColumn >= 0 && !NoteColumn.isEnd(trim(cell(cells, noteColumn))))) {
            text.skipCutLine();
            return null;
        }
        int last = cells.length - 1;
        try {
            Row row = row(cells);
            if (lastColumnRead == last && last == deadlineColumn.index() && row.deadline() < row.time()) {
                text.warn("the last deadline is already past and has no line break after it, so it may be cut off");
            }
            return row;
        } catch (BadInputException e) {
            if (lastColumnRead < last || (cells.length >= width && !cells[last].isEmpty())) {
                throw e;
            }
            text.skipCutLine();
            return null;
        }
    }

    private void searchTimes(Predicate<String> test) {
        records.search(later -> test.test(trim(cellOrEmpty(later.cells(), timeColumn.index())))
                || test.test(trim(cellOrEmpty(later.cells(), deadlineColumn.index()))));
    }

    private Row row(String[] cells) {
        lastCells = cells;
        if (!isBlankFrom(cells, width)) {
            throw text.problem("the row has " + cells.length + " cells and the header " + width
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
            case SCHEDULE, RESCHEDULE -> new Row(time, op, timer(cells), deadline(cells, time));
            case CANCEL -> Row.cancel(time, timer(cells));
            case POLL -> Row.poll(time);
        };
    }

    private long deadline(String[] cells, long time) {
        long deadline = nanos(cells, deadlineColumn);
        if (deadline == time) {
            rounding.timeEqualsDeadline(deadlineColumn.name(), trim(cell(cells, deadlineColumn.index())));
        }
        return deadline;
    }

    private long nanos(String[] cells, TimeColumn column) {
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
    private String timer(String[] cells) {
        String cell = text.timerName(cell(cells, timerColumn));
        rounding.timer(cell);
        return timers.name(cell);
    }

    private String cell(String[] cells, int index) {
        lastColumnRead = index;
        return cellOrEmpty(cells, index);
    }

    private static String cellOrEmpty(String[] cells, int index) {
        return index < cells.length ? cells[index] : "";
    }

    private static boolean isBlankFrom(String[] cells, int first) {
        for (int index = first; index < cells.length; index++) {
            if (!trim(cells[index]).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    static String trim(String cell) {
        // The search is much faster than a replacement that finds nothing.
        return (cell.indexOf(NO_BREAK_SPACE) < 0 ? cell : cell.replace(NO_BREAK_SPACE, ' ')).strip();
    }
}
