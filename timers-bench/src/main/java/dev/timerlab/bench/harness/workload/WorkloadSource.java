package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.harness.subject.Plugin;
import dev.timerlab.bench.harness.subject.PluginClass;
import dev.timerlab.bench.trace.Trace;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where a workload comes from: from the registry, a plugin or a user's trace.
 *
 * @param traceFile empty unless it is a trace
 * @param traceFormat empty if the format is to be detected from the file
 */
public record WorkloadSource(String name, String traceFile, String traceFormat) {
    /** Takes a name of the registry or of a class in the plugin, with or without settings. */
    public static WorkloadSource named(String name, @Nullable Plugin plugin) {
        return new WorkloadSource(
                Workloads.inPlugin(name, plugin).map(PluginClass::name).orElseGet(() -> Workloads.spell(name)), "", "");
    }

    /** Names the workload after the file, with a suffix if it could be mistaken for a registered workload. */
    public static WorkloadSource trace(Path file, @Nullable String format) {
        return trace(String.valueOf(file.getFileName()), file, format);
    }

    /** As {@link #trace(Path, String)}, for a copy of a file that had another name. */
    public static WorkloadSource trace(String fileName, Path file, @Nullable String format) {
        String name = Terminal.oneLine(fileName).strip();
        boolean taken = name.isEmpty()
                || name.endsWith("]")
                || Workloads.names().stream().anyMatch(name::equalsIgnoreCase);
        return new WorkloadSource(taken ? name + ".trace" : name, file.toString(), format == null ? "" : format);
    }

    public Workload load(@Nullable Plugin plugin, Consumer<String> warnings) {
        if (traceFile.isEmpty()) {
            return Workloads.named(name, plugin);
        }
        return TraceWorkload.of(
                name, Trace.load(Path.of(traceFile), traceFormat.isEmpty() ? null : traceFormat, warnings));
    }
}
