package couriereta;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.syntax.elements.GivenClassesConjunction;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The module rules of docs/contributing/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes") && !location.contains("-tests.jar"))
            .importPackages("couriereta");
    private static final List<String> MODULES =
            List.of("memory", "lambda", "infra", "local", "simulator", "replay", "board", "cli");
    /** The packages of the module {@code replay}: its four products, and what they share. */
    private static final List<String> ON_RECORDINGS = List.of(
            "replay", "check", "training", "reports", "recording", "schedule", "archive", "warnings", "terminal");

    private static final String[] OUTSIDE_CORE = packagesOf(MODULES.stream());

    @Test
    void coreUsesTheJdkAloneAndNoIo() {
        classes()
                .that()
                .resideOutsideOfPackages(OUTSIDE_CORE)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("couriereta..", "java..", "org.jspecify..")
                .check(MAIN);
        noCoreClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.io..", "java.nio.file..", "java.net..", "java.sql..")
                .check(MAIN);
    }

    @Test
    void coreTakesItsTimeFromTheCaller() {
        DescribedPredicate<JavaMethodCall> systemTime = DescribedPredicate.describe(
                "read the system's clock",
                call -> call.getTargetOwner().isEquivalentTo(System.class)
                        || (call.getTargetOwner().getPackageName().equals("java.time")
                                && call.getName().matches("now|system.*")));
        noCoreClasses().should().callMethodWhere(systemTime).check(MAIN);
    }

    @ParameterizedTest
    @CsvSource({
        "memory, ''",
        "lambda, ''",
        "infra, lambda",
        "board, lambda",
        "simulator, ''",
        "local, lambda",
        "replay, memory lambda local",
        "cli, lambda local simulator replay board"
    })
    void moduleUsesOnlyCoreAndThese(String module, String allowed) {
        List<String> own = List.of((module + " " + allowed).split(" "));

        noClasses()
                .that()
                .resideInAnyPackage(packagesOf(Stream.of(module)))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packagesOf(MODULES.stream().filter(other -> !own.contains(other))))
                .check(MAIN);
    }

    @Test
    void coreUsesNoOtherModule() {
        noCoreClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(OUTSIDE_CORE)
                .check(MAIN);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("couriereta.(*)..").should().beFreeOfCycles().check(MAIN);
        slices().matching("couriereta.lambda.(*)..").should().beFreeOfCycles().check(MAIN);
        slices().matching("(**)")
                .should()
                .beFreeOfCycles()
                .check(MAIN.that(JavaClass.Predicates.resideInAnyPackage(packagesOf(Stream.of("replay")))));
        slices().matching("couriereta.cli.(*)..").should().beFreeOfCycles().check(MAIN);
    }

    private static GivenClassesConjunction noCoreClasses() {
        return noClasses().that().resideOutsideOfPackages(OUTSIDE_CORE);
    }

    private static String[] packagesOf(Stream<String> modules) {
        return modules.flatMap(module -> module.equals("replay") ? ON_RECORDINGS.stream() : Stream.of(module))
                .map(module -> "couriereta." + module + "..")
                .toArray(String[]::new);
    }
}
