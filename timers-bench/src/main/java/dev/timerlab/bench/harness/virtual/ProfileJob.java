package dev.timerlab.bench.harness.virtual;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.WholeFiles;
import dev.timerlab.bench.harness.Answer;
import dev.timerlab.bench.harness.ChildJob;
import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.harness.ChildMain;
import dev.timerlab.bench.result.CpuProfile;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordingFile;

/** An untimed JVM that warms a cell up as a timed one does, and then runs it under Flight Recorder. */
public record ProfileJob(VirtualJob job, int warmupMillis) implements ChildJob {
    private static final Duration LEAST_TIME = Duration.ofSeconds(1);
    private static final Duration SAMPLING_PERIOD = Duration.ofMillis(1);
    private static final int HOTTEST = 5;

    private static final String SAMPLE = "jdk.ExecutionSample";
    private static final String COLLECTION = "jdk.GarbageCollection";

    /** The JDK's own settings are not used, because they would store the user's environment and paths. */
    private static final List<String> OTHER_EVENTS =
            List.of(COLLECTION, "jdk.GCPhasePause", "jdk.GCHeapSummary", "jdk.Compilation", "jdk.Deoptimization");

    /** A profile, and the bytes of the {@code .jfr} file that it sums up. */
    @SuppressWarnings("ArrayRecordComponent") // It is only sent and written.
    public record Result(CpuProfile profile, byte[] recording) implements Serializable {}

    /** Runs the job in a child JVM. That JVM halts without cleaning up, so it gets a temporary folder of its own. */
    public Answer<Result> call(List<String> jvmFlags, Duration limit) {
        try {
            Path scratch = Files.createTempDirectory("timerlab-");
            List<String> flags = new ArrayList<>(jvmFlags);
            // Without DebugNonSafepoints, a sample in inlined code is given to the method with the nearest safepoint.
            flags.addAll(List.of(
                    "-Djava.io.tmpdir=" + scratch, "-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints"));
            try {
                return ChildJvm.call(flags, this, limit, Result.class);
            } finally {
                try (Stream<Path> files = Files.walk(scratch)) {
                    files.sorted(Comparator.reverseOrder())
                            .forEach(file -> file.toFile().delete());
                }
            }
        } catch (IOException problem) {
            throw new BadInputException("cannot use a temporary folder: " + WholeFiles.reason(problem), problem);
        }
    }

    @Override
    public void run(ChildMain parent) throws IOException {
        // Setting the recorder up discards compiled code, so it comes before the warm-up.
        var unused = FlightRecorder.getFlightRecorder();
        Trial trial = job.trial();
        SteadyLoad load = new SteadyLoad(trial);
        Path file = Files.createTempFile("profile", ".jfr");
        long nanos;
        try (Recording recording = new Recording()) {
            recording.enable(SAMPLE).withPeriod(SAMPLING_PERIOD);
            OTHER_EVENTS.forEach(recording::enable);
            load.warmUp(warmupMillis);
            recording.start();
            long start = System.nanoTime();
            do {
                load.run(trial.window());
                nanos = System.nanoTime() - start;
            } while (nanos < LEAST_TIME.toNanos());
            recording.stop();
            recording.dump(file);
        }
        parent.send(new Result(summarize(RecordingFile.readAllEvents(file), nanos), Files.readAllBytes(file)));
    }

    private static CpuProfile summarize(List<RecordedEvent> events, long nanos) {
        List<String> samples = ofType(SAMPLE, events)
                .map(RecordedEvent::getStackTrace)
                .filter(stack -> stack != null
                        && stack.getFrames().stream()
                                .anyMatch(frame ->
                                        frame.getMethod().getType().getName().equals(SteadyLoad.class.getName())))
                .map(stack -> name(stack.getFrames().get(0).getMethod()))
                .toList();
        Map<String, Integer> counts = new TreeMap<>();
        samples.forEach(method -> counts.merge(method, 1, Integer::sum));
        List<CpuProfile.HotMethod> hottest = counts.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(HOTTEST)
                .map(method -> new CpuProfile.HotMethod(method.getKey(), (double) method.getValue() / samples.size()))
                .toList();
        long[] pauses = ofType(COLLECTION, events)
                .mapToLong(collection -> collection.getDuration("sumOfPauses").toNanos())
                .toArray();
        return new CpuProfile(
                samples.size(),
                hottest,
                pauses.length,
                Math.min(1, (double) LongStream.of(pauses).sum() / nanos));
    }

    private static Stream<RecordedEvent> ofType(String name, List<RecordedEvent> events) {
        return events.stream().filter(event -> event.getEventType().getName().equals(name));
    }

    /** Such as {@code PairingHeap.link}. A lambda's class loses the address that follows its name. */
    private static String name(RecordedMethod method) {
        return method.getType()
                        .getName()
                        .replaceFirst("\\$\\$Lambda.*", "\\$lambda")
                        .replaceFirst(".*\\.", "") + "." + method.getName();
    }
}
