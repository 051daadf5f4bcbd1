package dev.pcmconsole.app;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import dev.pcmconsole.services.alert.Digest;
import dev.pcmconsole.services.live.SourceTypes;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.secret.PastedSecrets;
import dev.pcmconsole.services.source.SourceType;
import dev.pcmconsole.services.ssh.Prompts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which package may use which. */
class ArchitectureTest {
    private static final String ROOT = "dev.pcmconsole.";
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
        forbid("app..", ROOT + "services.pcmwire..", "io.grpc..", "com.google.protobuf..", "okhttp3..", "java.sql..");
    }

    /** Texts, this machine's files and threads, and a few helpers that do no I/O are the same with any back end. */
    @Test
    void belowTheWiringTheAppKnowsOnlyTheFrontOfTheBackEndAndItsValues() {
        Set<JavaClass> values = valuesOfTheFront();
        Predicate<JavaClass> helpers =
                JavaClass.Predicates.belongToAnyOf(Digest.class, Masking.class, PastedSecrets.class, Prompts.class);
        noClasses()
                .that()
                .resideInAPackage(ROOT + "app.*..")
                .should()
                .dependOnClassesThat(resideInAnyPackage(ROOT + "services..")
                        .and(JavaClass.Predicates.resideOutsideOfPackages(
                                ROOT + "services.backend",
                                ROOT + "services.text",
                                ROOT + "services.system",
                                ROOT + "services.state"))
                        .and(describe(
                                "are no value of the front", type -> !values.contains(type) && !helpers.test(type))))
                .check(PRODUCT);
    }

    @Test
    void theFrontTakesAndReturnsNothingLive() {
        assertThat(valuesOfTheFront())
                .extracting(JavaClass::getSimpleName)
                .contains("Fleet", "Checkup", "Target")
                .doesNotContain("Opened", "SourceContext");
        forbid("services.backend", ROOT + "services.live");
    }

    @Test
    void theGroupsOfTheAppUseOnlyThoseBelowThem() {
        forbid("app.kit..", ROOT + "app", ROOT + "app.view..", ROOT + "app.shell..", ROOT + "app.cli..");
        forbid("app.view..", ROOT + "app", ROOT + "app.shell..", ROOT + "app.cli..");
        forbid("app.shell..", ROOT + "app", ROOT + "app.view.*..", ROOT + "app.cli..");
        forbid("app.cli..", ROOT + "app", ROOT + "app.view..", ROOT + "app.shell..", "javafx..");
        classes()
                .that()
                .resideInAPackage(ROOT + "app.*..")
                .should()
                .resideInAnyPackage(ROOT + "app.kit..", ROOT + "app.view..", ROOT + "app.shell..", ROOT + "app.cli..")
                .check(PRODUCT);
    }

    @Test
    void theCommandsUseNoPartOfTheKitThatNeedsJavaFx() {
        noClasses()
                .that()
                .resideInAPackage(ROOT + "app.cli..")
                .should()
                .dependOnClassesThat(resideInAnyPackage(ROOT + "app.kit.*..")
                        .and(JavaClass.Predicates.resideOutsideOfPackage(ROOT + "app.kit.export")))
                .check(PRODUCT);
        forbid("app.kit", "javafx..");
        forbid("app.kit.export", "javafx..");
    }

    @Test
    void noViewUsesAnother() {
        slices().matching(ROOT + "app.view.(*)..")
                .should()
                .notDependOnEachOther()
                .check(PRODUCT);
    }

    @Test
    void theAppsPackagesHaveNoCycle() {
        slices().matching(ROOT + "app.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    /** Four packages count as one, since their released signatures name each other. */
    @Test
    void thePackagesOfServicesHaveNoOtherCycle() {
        Set<String> tied = Set.of("config", "source", "secret", "http");
        slices().assignedFrom(new SliceAssignment() {
                    @Override
                    public SliceIdentifier getIdentifierOf(JavaClass type) {
                        String name = type.getPackageName().replace(ROOT + "services.", "");
                        return type.getPackageName().startsWith(ROOT + "services.")
                                ? SliceIdentifier.of(tied.contains(name) ? "source" : name)
                                : SliceIdentifier.ignore();
                    }

                    @Override
                    public String getDescription() {
                        return "the packages of services";
                    }
                })
                .should()
                .beFreeOfCycles()
                .check(PRODUCT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"model", "services", "app"})
    void everyPackageIsSmallAndSaysWhatItIsFor(String module) throws IOException {
        Path root = Path.of("..", module, "src", "main", "java");
        try (Stream<Path> files = Files.walk(root)) {
            assertThat(files.filter(Files::isRegularFile).collect(Collectors.groupingBy(Path::getParent)))
                    .isNotEmpty()
                    .allSatisfy((folder, inside) -> {
                        assertThat(folder).startsWith(root.resolve(Path.of("dev", "pcmconsole", module)));
                        assertThat(inside)
                                .contains(folder.resolve("package-info.java"))
                                .hasSizeLessThanOrEqualTo(30);
                    });
        }
    }

    @Test
    void viewsTakeTheTimeFromTheBackEnd() {
        noClasses()
                .that()
                .resideInAPackage(ROOT + "app.*..")
                .and()
                .doNotHaveSimpleName("Ticker")
                .should()
                .callMethodWhere(describe(
                        "reads the machine's clock",
                        call -> call.getTargetOwner().isEquivalentTo(System.class)
                                ? call.getName().equals("currentTimeMillis")
                                : call.getTargetOwner().getPackageName().equals("java.time")
                                        && (call.getName().startsWith("system")
                                                || (call.getName().equals("now")
                                                        && call.getTarget().getRawParameterTypes().stream()
                                                                .noneMatch(type -> type.isEquivalentTo(Clock.class))))))
                .check(PRODUCT);
    }

    @ParameterizedTest
    @MethodSource("sources")
    void onlyTheLiveBackEndKnowsASource(String source) {
        onlyTheLiveBackEndUses(source + "..");
    }

    @Test
    void everySourceIsRegistered() {
        assertThat(SourceTypes.ALL)
                .map(type -> type.getClass().getPackageName())
                .containsExactlyInAnyOrderElementsOf(sources());
    }

    @Test
    void onlyTheLiveBackEndKnowsTheDemo() {
        onlyTheLiveBackEndUses(ROOT + "services.demo..");
    }

    /** A demo that shared the clients' reading of a format would also share their mistakes. */
    @Test
    void theDemoSharesNoParsingOrMappingWithTheClients() {
        forbid("services.demo..", ROOT + "services.pcm", ROOT + "services.http..", ROOT + "model..");
    }

    /** The package of each class that implements {@link SourceType}. */
    static List<String> sources() {
        return PRODUCT.get(SourceType.class).getAllSubclasses().stream()
                .map(JavaClass::getPackageName)
                .toList();
    }

    /** The records, enums and exceptions that the front's methods name, and those that can be reached from them. */
    private static Set<JavaClass> valuesOfTheFront() {
        Set<JavaClass> found = new HashSet<>();
        Deque<JavaClass> unvisited =
                new ArrayDeque<>(PRODUCT.getPackage(ROOT + "services.backend").getClasses());
        while (!unvisited.isEmpty()) {
            unvisited.remove().getMethods().stream()
                    .filter(method -> method.getModifiers().contains(JavaModifier.PUBLIC))
                    .flatMap(method -> Stream.concat(
                            method.getAllInvolvedRawTypes().stream(), method.getExceptionTypes().stream()))
                    .filter(type -> type.getPackageName().startsWith(ROOT))
                    .filter(type -> type.isRecord()
                            || type.isEnum()
                            || type.getSimpleName().endsWith("Exception"))
                    .filter(found::add)
                    .forEach(unvisited::add);
        }
        return found;
    }

    private static void onlyTheLiveBackEndUses(String own) {
        noClasses()
                .that()
                .resideOutsideOfPackages(own, ROOT + "services.live")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(own)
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
