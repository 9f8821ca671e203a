package dev.timerlab.bench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Dependencies point one way. */
class ArchitectureTest {
    private static final String TOOL = "dev.timerlab.bench";
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.timerlab");

    @Test
    void theLibraryNeedsOnlyTheJdk() {
        classes()
                .that()
                .resideOutsideOfPackages("dev.timerlab.bench..", "dev.timerlab.io..", "dev.timerlab.netty..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "java..",
                        "org.jspecify..",
                        "dev.timerlab",
                        "dev.timerlab.queue",
                        "dev.timerlab.loop",
                        "dev.timerlab.concurrent",
                        "dev.timerlab.internal..",
                        "dev.timerlab.trace")
                .check(CODE);
    }

    @Test
    void queuesKnowNoClockAndNoThread() {
        noClasses()
                .that()
                .resideInAPackage("dev.timerlab.queue")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.timerlab.loop", "java.time..", "java.util.concurrent..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Thread.class)
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(CODE);
    }

    @Test
    void theLoopKnowsNoParticularQueue() {
        noClasses()
                .that()
                .resideInAPackage("dev.timerlab.loop")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.timerlab.queue")
                .check(CODE);
    }

    /** Each layer of the tool, and the layers that it may use. All may use the root package, which uses none. */
    private static final Map<String, List<String>> LAYERS = Map.ofEntries(
            Map.entry(
                    "cli",
                    List.of("advice", "report", "matrix", "plan", "verify", "harness", "result", "trace", "record")),
            Map.entry("advice", List.of("report", "chart", "matrix", "plan", "harness", "result", "trace", "record")),
            Map.entry("record", List.of()),
            Map.entry("report", List.of("chart", "harness", "result")),
            Map.entry("matrix", List.of("plan", "verify", "harness", "result")),
            Map.entry("plan", List.of("harness", "result")),
            Map.entry("verify", List.of("harness", "result")),
            Map.entry("harness", List.of("result", "trace")),
            Map.entry("chart", List.of()),
            Map.entry("result", List.of()),
            Map.entry("trace", List.of()));

    @Test
    void eachLayerOfTheToolUsesOnlyThoseBelowIt() {
        Map<String, Set<String>> used = new TreeMap<>();
        for (JavaClass type : CODE.that(JavaClass.Predicates.resideInAPackage(TOOL + ".."))) {
            String layer = layerOf(type);
            type.getDirectDependenciesFromSelf().stream()
                    .map(dependency -> layerOf(dependency.getTargetClass()))
                    .filter(target -> !target.isEmpty() && !target.equals(layer))
                    .forEach(used.computeIfAbsent(layer, any -> new TreeSet<>())::add);
        }

        assertThat(used.remove("")).isEmpty();
        assertThat(used).containsOnlyKeys(LAYERS.keySet());
        used.forEach((layer, targets) -> assertThat(targets).as(layer).isSubsetOf(LAYERS.get(layer)));
    }

    @Test
    void theHarnessHasNoCycle() {
        slices().matching(TOOL + ".harness.(*)..").should().beFreeOfCycles().check(CODE);
    }

    /** The package directly under the tool's root; empty for the root itself and for classes outside the tool. */
    private static String layerOf(JavaClass type) {
        String name = type.getBaseComponentType().getPackageName();
        return name.startsWith(TOOL + ".") ? name.substring(TOOL.length() + 1).replaceAll("\\..*", "") : "";
    }
}
