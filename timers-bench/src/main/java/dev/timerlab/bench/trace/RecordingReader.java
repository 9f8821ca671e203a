package dev.timerlab.bench.trace;

import dev.timerlab.internal.recording.Event;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a recording that has true times: a trace CSV whose polls also say when timers fired, and how their tasks ended. */
final class RecordingReader implements FormatReader {
    static final String EVENT_COLUMN = "timerlab_event";

    private static final String DETAIL_COLUMN = "timerlab_detail";
    private static final Map<String, Event> EVENTS = Stream.of(Event.values())
            .filter(event -> !event.isOperation())
            .collect(Collectors.toMap(Event::label, event -> event));

    private final CsvTraceReader csv;
    private final TraceText text;
    private final int eventColumn;
    private final int detailColumn;
    private final EventMatcher events = new EventMatcher(this::nextRecorded);
    private final PunctualRows rows = new PunctualRows(events);

    RecordingReader(CsvTraceReader csv, CsvHeader header, TraceText text) {
        this.csv = csv;
        this.text = text;
        eventColumn = header.column(EVENT_COLUMN, text);
        detailColumn = header.column(DETAIL_COLUMN, text);
    }

    @Override
    public @Nullable Row next() {
        return rows.next();
    }

    @Override
    public TimerEvents events() {
        return events;
    }

    @Override
    public RecordingNotes notes() {
        return csv.notes();
    }

    @Override
    public void close() {
        csv.close();
    }

    private @Nullable RecordedRow nextRecorded() {
        Row row = csv.next();
        if (row == null) {
            return null;
        }
        String detail = csv.cellOfLastRow(detailColumn);
        return switch (row.op()) {
            case SCHEDULE -> new RecordedRow(row.time(), Event.SCHEDULE, row.timer(), row.deadline(), csv.task(detail));
            case RESCHEDULE -> new RecordedRow(row.time(), Event.RESCHEDULE, row.timer(), row.deadline(), null);
            case CANCEL -> new RecordedRow(row.time(), Event.CANCEL, row.timer(), 0, null);
            case POLL -> event(row.time(), csv.cellOfLastRow(eventColumn), detail);
        };
    }

    private RecordedRow event(long time, String label, String detail) {
        if (label.isEmpty()) {
            return new RecordedRow(time, null, "", 0, null);
        }
        Event event = EVENTS.get(label.toLowerCase(Locale.ROOT));
        if (event == null) {
            throw text.cellProblem(EVENT_COLUMN, label, "is unknown; a later release may have written this recording");
        }
        String timer = event.namesTimer() ? csv.timerOfLastRow() : "";
        return new RecordedRow(
                time, event, timer, event == Event.PURGE ? csv.nanosOfLastRow(DETAIL_COLUMN, detailColumn) : 0, detail);
    }
}
