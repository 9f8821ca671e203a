package dev.timerlab.bench.trace;

import dev.timerlab.bench.trace.LookAhead.TextRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVParser;
import org.jspecify.annotations.Nullable;

/**
 * Splits the text below a header into records. Nearly all traces have no quotes, and splitting their lines is several
 * times as fast as the CSV parser. So the parser takes over at the first line that has one.
 */
final class CsvRecords {
    private final TraceText text;
    private final char delimiter;
    private final List<String> cells = new ArrayList<>();

    /** The lines that the parser has not seen. */
    private long splitLines;

    private @Nullable CSVParser parser;

    CsvRecords(TraceText text, char delimiter) {
        this.text = text;
        this.delimiter = delimiter;
        splitLines = text.line();
    }

    /** Returns null at the end. */
    @Nullable
    TextRecord next() {
        if (parser == null) {
            text.startRecord(splitLines);
            String line = text.nextLine();
            if (line == null) {
                return null;
            }
            if (line.indexOf('"') < 0) {
                splitLines++;
                return new TextRecord(splitLines, splitLines, split(line));
            }
            try {
                parser = CsvHeader.dialect(delimiter).parse(text.fromLastLine());
            } catch (IOException e) {
                throw text.problem("cannot read: " + e.getMessage());
            }
        }
        return parse(parser);
    }

    private String[] split(String line) {
        cells.clear();
        int from = 0;
        for (int to; (to = line.indexOf(delimiter, from)) >= 0; from = to + 1) {
            cells.add(line.substring(from, to).strip());
        }
        cells.add(line.substring(from).strip());
        return cells.toArray(new String[cells.size()]);
    }

    private @Nullable TextRecord parse(CSVParser csv) {
        text.startRecord(splitLines + csv.getCurrentLineNumber() + 1);
        try {
            if (!csv.iterator().hasNext()) {
                return null;
            }
            String[] values = csv.iterator().next().values();
            return new TextRecord(text.line(), splitLines + csv.getCurrentLineNumber(), values);
        } catch (UncheckedIOException e) {
            if (text.isCutOff() && text.isTruncated()) {
                text.skipCutLine();
                return null;
            }
            throw text.problem("a quote is not closed, or text follows the closing quote");
        }
    }
}
