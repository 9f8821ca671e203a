package dev.timerlab.bench.harness.subject;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.util.List;
import org.openjdk.jol.info.GraphStats;
import org.openjdk.jol.vm.VM;

/**
 * Measures the sizes of objects with JOL. Without compressed references, JOL guesses the alignment from addresses,
 * which under ZGC can make every object 64 KB. It has no setting for the alignment, so this class overwrites the guess
 * with the JVM's own value.
 */
final class Footprint {
    static {
        // JOL needs the first setting to read the fields of records and lambdas. It needs no agent for object sizes.
        for (String setting :
                List.of("magicFieldOffset", "skipHotspotSAAttach", "skipInstallAttach", "skipDynamicAttach")) {
            System.setProperty("jol." + setting, "true");
        }
        String alignment = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption("ObjectAlignmentInBytes")
                .getValue();
        try {
            Field guess = VM.current().getClass().getDeclaredField("objectAlignment");
            guess.setAccessible(true);
            guess.setInt(VM.current(), Integer.parseInt(alignment));
        } catch (ReflectiveOperationException problem) {
            throw new LinkageError("this version of JOL keeps its alignment elsewhere", problem);
        }
    }

    private Footprint() {}

    static long shallow(Object object) {
        return VM.current().sizeOf(object);
    }

    static long reachable(Object root) {
        return GraphStats.parseInstance(root).totalSize();
    }
}
