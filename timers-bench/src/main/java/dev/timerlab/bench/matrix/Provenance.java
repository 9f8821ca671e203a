package dev.timerlab.bench.matrix;

import com.sun.management.OperatingSystemMXBean;
import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.RunInfo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** What made a run: this build of the tool, on this machine. */
public final class Provenance {
    private static final Path CPU_INFO = Path.of("/proc/cpuinfo");

    private Provenance() {}

    public static String toolVersion() {
        return Objects.requireNonNullElse(Provenance.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    static RunInfo describe(Plan plan) {
        String started = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        return new RunInfo(RunInfo.FORMAT_VERSION, toolVersion(), build(), started, machine(), plan);
    }

    public static RunInfo.Machine machine() {
        OperatingSystemMXBean system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        try {
            return new RunInfo.Machine(
                    System.getProperty("java.version"),
                    System.getProperty("java.vm.name") + " (" + System.getProperty("java.vm.vendor") + ")",
                    system.getName() + " " + system.getArch(),
                    cpu(system),
                    system.getAvailableProcessors(),
                    system.getTotalMemorySize());
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }

    /** A checksum of the jar, or of the folder of classes. The same source builds the same jar. */
    public static String build() {
        CRC32 checksum = new CRC32();
        try (Stream<Path> files = Files.walk(ChildJvm.codeSource(Provenance.class))) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                checksum.update(Files.readAllBytes(file));
            }
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
        return Long.toHexString(checksum.getValue());
    }

    /** Java knows only the architecture. Linux also tells the model. */
    private static String cpu(OperatingSystemMXBean system) throws IOException {
        if (!Files.isReadable(CPU_INFO)) {
            return system.getArch();
        }
        return Files.readAllLines(CPU_INFO).stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(system.getArch());
    }
}
