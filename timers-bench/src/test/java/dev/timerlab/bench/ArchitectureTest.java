package dev.timerlab.bench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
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

    @Test
    void dataFlowsFromTracesToReports() {
        slices().matching("dev.timerlab.bench.(*)..").should().beFreeOfCycles().check(CODE);
    }

    @Test
    void reportsAreMadeFromStoredResultsAlone() {
        noClasses()
                .that()
                .resideInAnyPackage("..result", "..report..", "..chart")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..matrix", "..harness..", "..trace")
                .check(CODE);
    }
}
