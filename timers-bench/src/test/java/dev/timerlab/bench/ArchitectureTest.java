package dev.timerlab.bench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Dependencies point one way. */
class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.timerlab");

    @Test
    void theLibraryNeedsOnlyTheJdk() {
        classes()
                .that()
                .resideOutsideOfPackage("dev.timerlab.bench..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "java..", "org.jspecify..", "dev.timerlab", "dev.timerlab.queue", "dev.timerlab.loop")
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

    @Test
    void dataFlowsFromTracesToReports() {
        var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String name : List.of("trace", "subject", "workload", "replay", "matrix", "result", "report", "cli")) {
            layers = layers.layer(name).definedBy("dev.timerlab.bench." + name + "..");
        }
        layers.whereLayer("result")
                .mayNotAccessAnyLayer()
                .whereLayer("trace")
                .mayNotAccessAnyLayer()
                .whereLayer("subject")
                .mayOnlyAccessLayers("result")
                .whereLayer("workload")
                .mayOnlyAccessLayers("trace", "subject", "result")
                .whereLayer("replay")
                .mayOnlyAccessLayers("trace", "subject")
                .whereLayer("matrix")
                .mayOnlyAccessLayers("trace", "workload", "subject", "result")
                .whereLayer("report")
                .mayOnlyAccessLayers("result")
                .check(CODE);
    }
}
