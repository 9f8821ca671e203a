package dev.timerlab.bench.trace;

import java.util.List;
import java.util.Map;

/**
 * What a recorder has noted in a trace.
 *
 * @param service the latest value of each fact about the timer service, such as its {@code class}
 * @param notRecorded the frameworks with timers that the program had loaded, and that the agent does not record
 * @param warnings the recorder's own
 * @param cutOff whether the end of the file is missing, which can be so for any trace
 */
public record RecordingNotes(
        Map<String, String> service, List<String> notRecorded, List<String> warnings, boolean cutOff) {
    static final RecordingNotes NONE = new RecordingNotes(Map.of(), List.of(), List.of(), false);

    RecordingNotes withCutOff(boolean isCutOff) {
        return new RecordingNotes(service, notRecorded, warnings, isCutOff);
    }
}
