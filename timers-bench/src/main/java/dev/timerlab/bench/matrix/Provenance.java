package dev.timerlab.bench.matrix;

import com.sun.management.OperatingSystemMXBean;
import dev.timerlab.bench.SubjectInfo;
import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.RunInfo;
import dev.timerlab.bench.result.RunKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** What made a run: this build of the tool, on this machine. */
public final class Provenance {
    private static final Path CPU_INFO = Path.of("/proc/cpuinfo");

    private Provenance() {}

    public static String toolVersion() {
        return Objects.requireNonNullElse(Provenance.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    static RunInfo describe(RunKind kind, Plan plan) {
        String started = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        return new RunInfo(kind, RunInfo.FORMAT_VERSION, toolVersion(), build(), started, machine(), plan, List.of());
    }

    /** Why a stored run cannot go on as the wanted one; empty if it can. */
    static Optional<String> difference(RunInfo stored, RunInfo wanted) {
        if (stored.kind() != wanted.kind()) {
            return Optional.of("it is a " + stored.kind().label() + " run");
        }
        if (!stored.build().equals(wanted.build())) {
            return Optional.of("it was started by a different build of timerlab");
        }
        for (SubjectInfo then : stored.plan().subjects()) {
            if (wanted.plan().subjects().stream()
                    .anyMatch(now -> now.name().equals(then.name()) && !now.equals(then))) {
                return Optional.of(
                        "the jar has changed; it was started with " + then.name() + " " + then.description());
            }
        }
        if (!stored.plan().equals(wanted.plan())) {
            return Optional.of("it has a different plan; give the options that started it, or only --out and --resume");
        }
        RunInfo.Machine then = stored.machine();
        boolean same = then.jdk().equals(wanted.machine().jdk())
                && then.cpu().equals(wanted.machine().cpu());
        return same ? Optional.empty() : Optional.of("it was started with JDK " + then.jdk() + " on " + then.cpu());
    }

    private static RunInfo.Machine machine() {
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
    private static String build() {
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
