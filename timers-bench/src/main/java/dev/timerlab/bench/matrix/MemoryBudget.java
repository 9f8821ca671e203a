package dev.timerlab.bench.matrix;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The memory that child JVMs may take between them. */
record MemoryBudget(long availableBytes) {
    private static final Path MEMORY_INFO = Path.of("/proc/meminfo");
    private static final long MEGABYTE = 1 << 20;

    /** What a JVM takes besides its heap: a fixed part, and the collector's tables. */
    private static final long JVM_MEGABYTES = 100;

    private static final double HEAP_OVERHEAD = 1.1;

    /** The rest is left to this JVM and to the system. */
    private static final double USABLE_SHARE = 0.8;

    static MemoryBudget ofThisMachine() {
        // The JVM knows a container's limit. Linux also knows how much of its file cache it could give up.
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        long room = system.getTotalMemorySize() - Runtime.getRuntime().totalMemory();
        try (Stream<String> lines = Files.lines(MEMORY_INFO)) {
            return new MemoryBudget(lines.filter(line -> line.startsWith("MemAvailable:"))
                    .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                    .reduce(room, Math::min));
        } catch (IOException notLinux) {
            return new MemoryBudget(Math.max(system.getFreeMemorySize(), room / 3));
        }
    }

    /** How many JVMs with this heap may be alive together; at least one. */
    int jvms(long heapMegabytes) {
        double each = (HEAP_OVERHEAD * heapMegabytes + JVM_MEGABYTES) * MEGABYTE;
        return (int) Math.max(1, USABLE_SHARE * availableBytes / each);
    }
}
