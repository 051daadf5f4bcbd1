package dev.pcmconsole.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Which package may use which. */
class ArchitectureTest {
    private static final String ROOT = "dev.pcmconsole.";
    static final List<String> SOURCES =
            List.of("pcmgrpc", "pcmrest", "slurm", "kubernetes", "prometheus", "tensorfusion", "nvidiasmi");
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(
                    place -> !place.contains("-tests.jar") && !place.contains("/test/") && !place.contains("/pcmwire/"))
            .importPackages("dev.pcmconsole");

    @Test
    void theModelUsesOnlyTheJdkAndDoesNoIo() {
        classes()
                .that()
                .resideInAPackage(ROOT + "model..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(ROOT + "model..", "java..", "org.jspecify..", "io.soabase.recordbuilder.core..")
                .check(PRODUCT);
        forbid("model..", "java.nio.file..", "java.nio.channels..", "java.sql..", "java.net.http..");
    }

    @Test
    void servicesKnowNoWindow() {
        forbid("services..", "javafx..", ROOT + "app..");
    }

    @Test
    void theAppKnowsNoWireTypes() {
        forbid("app..", ROOT + "services.pcmwire..", "io.grpc..", "com.google.protobuf..", "java.sql..");
    }

    @ParameterizedTest
    @FieldSource("SOURCES")
    void onlyTheWiringKnowsASource(String source) {
        onlyWiringUses("services." + source + "..");
    }

    @Test
    void onlyTheWiringKnowsTheDemo() {
        onlyWiringUses("services.demo..");
    }

    /** A demo that shared the clients' reading of a format would also share their mistakes. */
    @Test
    void theDemoSharesNoParsingOrMappingWithTheClients() {
        forbid("services.demo..", ROOT + "services.pcm", ROOT + "services.http..", ROOT + "model..");
    }

    private static void onlyWiringUses(String own) {
        noClasses()
                .that()
                .resideOutsideOfPackages(ROOT + own, ROOT + "app.wiring")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(ROOT + own)
                .check(PRODUCT);
    }

    private static void forbid(String own, String... others) {
        noClasses()
                .that()
                .resideInAPackage(ROOT + own)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(others)
                .check(PRODUCT);
    }
}
