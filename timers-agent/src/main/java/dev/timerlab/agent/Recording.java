package dev.timerlab.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.timerlab.Deadlines;
import dev.timerlab.agent.hook.Bridge;
import dev.timerlab.agent.hook.Hook;
import dev.timerlab.agent.hook.Installer;
import dev.timerlab.agent.output.OutputFolder;
import dev.timerlab.agent.output.Summary;
import dev.timerlab.agent.output.TraceFolder;
import dev.timerlab.agent.service.ServiceKinds;
import dev.timerlab.agent.tracking.Reporter;
import dev.timerlab.agent.tracking.ServiceKind;
import dev.timerlab.agent.tracking.Services;
import dev.timerlab.agent.tracking.TaskClasses;
import dev.timerlab.internal.recording.Event;
import dev.timerlab.internal.recording.RecordingWriter;
import dev.timerlab.internal.recording.TraceText;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One recording, from installing the hooks to the summary. While it lasts, its folder has a marker file, so a reader can
 * tell that a recording was cut short. Deleting the marker ends the recording.
 */
final class Recording implements RecordingWriter.Destination {
    private static final String SUMMARY = "services.txt";
    private static final String MARKER = ".recording-";

    /** This leaves room below 1 GiB for a last batch, and for the notes that end each trace. */
    private static final long MAX_BYTES = 1000L << 20;

    /** A recording takes its hooks out after it has written its summary, so the next one may have to wait for that. */
    private static volatile @Nullable Recording latest;

    private final Options options;
    private final boolean attached;
    private final long origin = System.nanoTime();
    private final OutputFolder folder;
    private final String process = processId();
    private final String markerName = MARKER + process + "-" + Long.toHexString(origin);
    private final Path marker;
    private final Summary summary = new Summary();
    private final TraceFolder traces;
    private final RecordingWriter writer;
    private final Installer installer;

    private long endTime;
    private boolean stopped;
    private boolean summaryFiled;
    private boolean summarized;
    private volatile boolean exiting;

    private Recording(Options options, Instrumentation instrumentation, boolean attached, int capacity)
            throws IOException {
        this.options = options;
        this.attached = attached;
        folder = new OutputFolder(options.out());
        marker = folder.resolve(markerName);
        Services services = new Services();
        TaskClasses tasks = new TaskClasses();
        List<String> machine = new ArrayList<>();
        WakeUpCost.measure().ifPresent(nanos -> machine.add(TraceText.fact("wake-up-ns", nanos)));
        traces = new TraceFolder(folder, services, tasks, summary, capacity, machine);
        writer = new RecordingWriter("timerlab-agent", capacity, MAX_BYTES, this);
        List<Hook> hooks = new ArrayList<>();
        for (ServiceKind kind : ServiceKinds.all(new Reporter(writer, services, tasks, origin))) {
            hooks.addAll(kind.hooks());
        }
        // A shutdown hook of the agent's own would run beside the program's, and miss their timers.
        hooks.add(Hook.in("java.lang.Shutdown", "runHooks").atReturn().call(none -> exit()));
        installer = new Installer(instrumentation, hooks, ServiceKinds.NOT_RECORDED, writer::fail);
    }

    static Recording start(Options options, Instrumentation instrumentation, boolean attached, long freeBytes) {
        Recording earlier = latest;
        if (earlier != null && !earlier.writer.isOpen()) {
            earlier.writer.close();
        }
        if (Bridge.current != null) {
            throw new IllegalArgumentException("this JVM is being recorded already");
        }
        try {
            Recording recording =
                    new Recording(options, instrumentation, attached, RecordingWriter.capacityFor(freeBytes));
            recording.start();
            return recording;
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "cannot write in the folder " + options.out() + ": " + e.getMessage(), e);
        }
    }

    private void start() throws IOException {
        folder.create(markerName);
        boolean started = false;
        try {
            // This is loaded now, since the heap may be too full to hook it when the program ends.
            Class.forName("java.lang.Shutdown", false, null);
            installer.install();
            endTime = Deadlines.after(now(), options.nanos());
            latest = this;
            writer.start();
            started = true;
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        } finally {
            if (!started) {
                latest = null;
                installer.remove(true);
                Files.deleteIfExists(marker);
            }
        }
    }

    @Override
    public void accept(Event event, int service, long time, long timer, long value, int task) throws IOException {
        if (time <= endTime) {
            traces.accept(event, service, time, timer, value, task);
        }
    }

    @Override
    public boolean flush() throws IOException {
        traces.flush(Math.min(now(), endTime));
        try {
            stopped = Files.notExists(marker);
        } catch (OutOfMemoryError forNow) {
            // No event has been lost.
        }
        return !stopped && now() < endTime;
    }

    @Override
    public long size() {
        return traces.size();
    }

    @Override
    public void end(@Nullable String problem) throws IOException {
        List<String> warnings = new ArrayList<>(installer.failures());
        if (traces.hasLeftOut()) {
            warnings.add("some services are missing because the program had over " + Services.MOST_OPEN
                    + " at once or over " + TraceFolder.MOST_TRACES + " in all");
        }
        if (problem != null) {
            warnings.add(problem);
        }
        // What became of the timers after an early stop is unknown, so the traces then end at their last events.
        endTraces(problem == null ? Math.min(now(), endTime) : 0, warnings);
        // An OutOfMemoryError leads to a retry. The hooks must stay for it, since one of them makes an exit wait.
        try {
            if (!summarized) {
                summarize(remarks(warnings));
                summarized = true;
            }
        } catch (IOException | RuntimeException failure) {
            removeHooks();
            throw failure;
        }
        removeHooks();
    }

    private void removeHooks() {
        installer.remove(!exiting);
        latest = null;
    }

    private void endTraces(long time, List<String> warnings) {
        List<String> notes = new ArrayList<>(warnings);
        installer.seen().forEach(name -> notes.add("not-recorded=" + name));
        for (boolean failedBefore = false; ; failedBefore = true) {
            try {
                traces.end(time, notes);
                return;
            } catch (IOException failure) {
                if (!failedBefore) {
                    warnings.add("a trace could not be completed: " + failure);
                }
            }
        }
    }

    private String remarks(List<String> warnings) {
        StringBuilder text = new StringBuilder();
        warnings.forEach(warning -> text.append("Warning: ").append(warning).append(".\n"));
        installer
                .seen()
                .forEach(name ->
                        text.append("Loaded, but not recorded: ").append(name).append(".\n"));
        if (stopped) {
            text.append("The recording was stopped on request, and the program carries on.\n");
        }
        if (attached) {
            text.append("The agent attached late, so it could not see where older services were made, or when their"
                    + " pending timers were set.\n");
        }
        return text.toString();
    }

    private void summarize(String remarks) throws IOException {
        // A start script may run several JVMs, of which some only print their version.
        boolean scripted = options.quiet() && !attached;
        String failure = "";
        if (!summaryFiled && (!scripted || !summary.isEmpty() || !remarks.isEmpty())) {
            byte[] text = ((scripted ? "Process " + process + ":\n" : "") + summary.whole() + remarks).getBytes(UTF_8);
            try (OutputStream file = folder.append(SUMMARY)) {
                file.write(text);
            } catch (IOException e) {
                failure = "Cannot write " + SUMMARY + ": " + e.getMessage() + ".\n";
            }
        }
        if (failure.isEmpty()) {
            summaryFiled = true;
            Files.deleteIfExists(marker);
        }
        if (!options.quiet()) {
            // The program may have replaced System.err with a logger that has shut down.
            String text = "timerlab: recorded in " + folder + "\n" + summary.brief() + remarks + failure;
            new FileOutputStream(FileDescriptor.err).write(text.getBytes(UTF_8));
        }
    }

    private void exit() {
        exiting = true;
        writer.close();
    }

    private long now() {
        return System.nanoTime() - origin;
    }

    /** It is 0 except on Linux. {@link ProcessHandle} would load a thread pool before the program's own agents see it. */
    private static String processId() {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self")).toString();
        } catch (IOException elsewhere) {
            return "0";
        }
    }
}
