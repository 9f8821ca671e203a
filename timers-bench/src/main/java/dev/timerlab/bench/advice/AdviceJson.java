package dev.timerlab.bench.advice;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.advice.profile.Activity;
import dev.timerlab.bench.advice.profile.Origin;
import dev.timerlab.bench.advice.profile.RecordedService;
import org.jspecify.annotations.Nullable;

/** The advice for a program. A value that a trace does not hold is null. */
public final class AdviceJson {
    private AdviceJson() {}

    /** Returns one object, in ASCII. */
    public static String of(Consultation advice) {
        Survey survey = advice.survey();
        JsonMapper mapper =
                JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
        ObjectNode root = mapper.createObjectNode()
                .put("matters", survey.matters())
                .put("peakCores", rough(survey.peakCores()))
                .put("meanCores", rough(survey.meanCores()));
        survey.notRecorded().forEach(root.putArray("notRecorded")::add);
        survey.gaps().forEach(root.putArray("incomplete")::add);
        ArrayNode services = root.putArray("services");
        survey.entries()
                .forEach(entry -> describe(entry, services.addObject())
                        .put(
                                "java",
                                advice.remedy(entry)
                                        .flatMap(Consultation.Remedy::java)
                                        .orElse(null)));
        try {
            return mapper.writeValueAsString(root);
        } catch (JsonProcessingException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static ObjectNode describe(Survey.Entry entry, ObjectNode node) {
        RecordedService service = entry.surveyed().service();
        Activity activity = entry.surveyed().activity();
        Origin total = activity.total();
        node.put("name", entry.surveyed().name())
                .put("class", orNull(service.className()))
                .put("site", orNull(service.site()))
                .put("framework", orNull(service.framework()))
                .put("instances", entry.surveyed().instances())
                .put("schedules", total.schedules())
                .put("fired", total.fired())
                .put("cancelled", total.cancelled())
                .put("peakLive", activity.peakLive())
                .put("peakCores", rough(entry.peakCores()))
                .put("medianDelayNs", total.delays().quantile(0.5))
                .put(
                        "maxLatenessNs",
                        activity.hasTrueTimes()
                                ? Long.valueOf(activity.lateness().worst())
                                : null);
        ArrayNode findings = node.putArray("findings");
        entry.findings().forEach(finding -> findings.add(finding.kind().label()));
        node.putNull("origins");
        if (!activity.origins().isEmpty()) {
            ArrayNode origins = node.putArray("origins");
            activity.origins()
                    .forEach(origin -> origins.addObject()
                            .put("name", origin.name())
                            .put("schedules", origin.schedules())
                            .put("cancelled", origin.cancelled())
                            .put("medianDelayNs", origin.delays().quantile(0.5))
                            .put("maxRunNs", origin.longestRun()));
        }
        return node;
    }

    private static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }

    /** An estimate has one digit. */
    private static double rough(double estimate) {
        return Units.rounded(estimate, 1);
    }
}
