package dev.proef.cli.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.proef.core.testing.Checkout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The invariants of docs/architecture.md. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ArchitectureTest {
  /** A package may import only those before it. */
  private static final List<String> ORDER =
      Stream.of(
              in(
                  "core",
                  "reuse json text diag tags yaml config feature regex date jsonpath hurl match openapi gen pattern template pack bind lower emit format lint analysis importing event engine oracle"),
              in(
                  "runner",
                  "project http hurlengine history store property redact checkpoint run report launch junit"),
              in("lsp", "ide server debug"),
              in("cli", "demo schema command app link"))
          .flatMap(List::stream)
          .toList();

  private JavaClasses product;

  @BeforeAll
  void importTheProduct() {
    Set<String> sources = new HashSet<>();
    for (String module : List.of("proef-core", "proef-runner", "proef-lsp", "proef-cli")) {
      Path root = Checkout.root().resolve(module + "/src/main/java");
      try (Stream<Path> files = Files.walk(root)) {
        files.forEach(
            file ->
                sources.add(
                    root.relativize(file).toString().replace('\\', '/').replace(".java", "")));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    product =
        new ClassFileImporter()
            .withImportOption(
                location ->
                    sources.contains(
                        location.asURI().toString().replaceAll(".*/(dev/proef/[^$.]*).*", "$1")))
            .importPackages("dev.proef");
    assertThat(product.size()).isGreaterThan(200);
  }

  @Test
  void importsFollowThePackageOrder() {
    SortedSet<String> backwards = new TreeSet<>();
    for (JavaClass type : product) {
      assertThat(rank(type)).as("the place of %s", type.getPackageName()).isNotNegative();
      for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
        if (rank(dependency.getTargetClass()) > rank(type)) {
          backwards.add(type.getName() + " -> " + dependency.getTargetClass().getName());
        }
      }
    }
    assertThat(backwards).isEmpty();
  }

  @Test
  void fewClassesShareASimpleName() {
    Map<String, Long> counts =
        product.stream()
            .filter(it -> it.isTopLevelClass() && !it.getSimpleName().equals("package-info"))
            .collect(Collectors.groupingBy(JavaClass::getSimpleName, Collectors.counting()));
    assertThat(counts.keySet())
        .filteredOn(name -> counts.get(name) > 1)
        .hasSizeLessThanOrEqualTo(15);
  }

  @Test
  void subpackagesHaveNoCycles() {
    slices().matching("dev.proef.(**)").should().beFreeOfCycles().check(product);
  }

  @Test
  void coreAndEditorFeaturesArePure() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.proef.core..", "dev.proef.lsp.ide..")
        .should()
        .accessTargetWhere(
            uses(
                "java\\.io\\.(File\\w*|RandomAccessFile|Console)\\..*",
                "java\\.nio\\.(file|channels)\\..*",
                "java\\.net\\.(\\w*Socket|InetAddress|URL|\\w*Connection|http)\\..*",
                "java\\.lang\\.(Thread|ProcessBuilder|Runtime)\\..*",
                "java\\.lang\\.System\\.(getenv|getProperty|currentTimeMillis|nanoTime)\\(.*",
                "java\\.time\\.(\\w+\\.now|Clock\\.system\\w*|ZoneId\\.systemDefault)\\(.*",
                "java\\.lang\\.Math\\.random\\(\\)",
                "java\\.util\\.(Random\\.<init>\\(\\)|UUID\\.randomUUID\\(\\)|Timer\\..*)",
                "java\\.security\\.SecureRandom\\..*",
                "java\\.util\\.concurrent\\.(Executors|CompletableFuture|ForkJoinPool|ThreadLocalRandom)\\..*",
                ".*\\.(parallel|parallelStream)\\(\\)"))
        .check(product);
  }

  @Test
  void onlyTheProtocolPackagesKnowLsp4j() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.proef.lsp.server..", "dev.proef.lsp.debug..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.eclipse.lsp4j..")
        .check(product);
  }

  @Test
  void theLibrariesOfCommandsAndEditorsStayOutOfTheRunner() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.proef.core..", "dev.proef.runner..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "picocli..", "io.methvin..", "com.sun.jna..", "com.sun.net.httpserver..")
        .check(product);
  }

  @Test
  void onlyTheTransportOpensConnections() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.proef.runner.http..")
        .should()
        .accessTargetWhere(
            uses(
                "java\\.net\\.(Socket\\.(<init>|connect)|URL\\.open\\w+|http\\.HttpClient\\.\\w+)\\(.*",
                "java\\.nio\\.channels\\.SocketChannel\\.open\\(.*",
                "javax\\.net\\..*Factory\\.createSocket\\(.*"))
        .check(product);
  }

  @Test
  void schedulingAndReportsKnowNoConcreteEngine() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.proef.runner.run..", "dev.proef.runner.report..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.proef.runner.hurlengine..", "dev.proef.runner.http..")
        .check(product);
  }

  @Test
  void onlyTheEntryPointUsesStandardStreamsOrExits() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.proef.cli.app..")
        .should()
        .accessTargetWhere(
            uses(
                "java\\.lang\\.System\\.(in|out|err|exit\\(int\\)|console\\(\\))",
                "java\\.lang\\.Runtime\\.(exit|halt)\\(int\\)",
                "java\\.io\\.FileDescriptor\\.(in|out|err)",
                ".*\\.printStackTrace\\(\\)"))
        .check(product);
  }

  @Test
  void aJUnitUsersSystemPropertiesAreLeftAlone() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.proef.cli..")
        .should()
        .accessTargetWhere(uses("java\\.lang\\.System\\.(set|clear)Propert\\w+\\(.*"))
        .check(product);
  }

  @Test
  void staticFieldsAreFinal() {
    fields().that().areStatic().should().beFinal().check(product);
  }

  @Test
  void theFieldsOfTreesAndSnapshotsAreFinal() {
    fields()
        .that()
        .areDeclaredInClassesThat(
            DescribedPredicate.describe(
                "are a tree or part of a snapshot", ArchitectureTest::isShared))
        .should()
        .beFinal()
        .check(product);
  }

  /** The public classes of the syntax packages are their trees; the parsers are private to them. */
  private static boolean isShared(JavaClass type) {
    boolean tree =
        type.getPackageName()
                .matches("dev\\.proef\\.core\\.(text|yaml|config|feature|hurl|pattern|pack|emit)")
            && type.getModifiers().contains(com.tngtech.archunit.core.domain.JavaModifier.PUBLIC);
    return (tree
            && !Set.of("Emitter", "TextCursor", "MultiStringSearch").contains(type.getSimpleName()))
        || Set.of("Snapshot", "Declarations", "Vocabulary", "PatternIndex")
            .contains(type.getSimpleName());
  }

  private static DescribedPredicate<JavaAccess<?>> uses(String... members) {
    java.util.regex.Pattern any = java.util.regex.Pattern.compile(String.join("|", members));
    return DescribedPredicate.describe(
        "the target is a forbidden member",
        access -> any.matcher(access.getTarget().getFullName()).matches());
  }

  private static int rank(JavaClass type) {
    // The server's entry point and wiring stand above the debug adapter, which it hosts.
    if (type.getPackageName().equals("dev.proef.lsp.server")) {
      return ORDER.indexOf("lsp.debug");
    }
    String[] parts = type.getPackageName().split("\\.");
    return parts.length < 4 || !parts[1].equals("proef")
        ? -1
        : ORDER.indexOf(parts[2] + "." + parts[3]);
  }

  private static List<String> in(String module, String packages) {
    return Arrays.stream(packages.split(" ")).map(name -> module + "." + name).toList();
  }
}
