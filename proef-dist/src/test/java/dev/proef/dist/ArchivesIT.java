package dev.proef.dist;

import static dev.proef.dist.Installation.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.testing.Checkout;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ArchivesIT {
  @TempDir Path home;

  @Test
  void theZipRunsTheDemoAndServesAnEditor() throws Exception {
    Installation installed = Installation.unpack(Installation.NAME + ".zip", home);
    assertThat(output(installed.proef("demo", "my demo"))).contains(" passed · 0 failed");
    Session.correctsATypo(
        installed.proef("lsp"), home.resolve("my demo").toUri().toString(), "suite/tasks.feature");
  }

  /** The shell spells the accents, so that the locale of this JVM plays no part. */
  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theTarballWorksThroughLinksAndWithAccentsInTheCLocale() throws Exception {
    Installation installed = Installation.unpack(Installation.NAME + ".tar.gz", home);
    String script =
        """
        set -e
        e=$(printf '\\303\\251')
        mkdir links work && mv Program* "work/caf$e tools"
        ln -s "../work/caf$e tools/$0/bin" links/bin && ln -s bin/proef links/proef
        links/proef demo "work/d${e}mo" >/dev/null
        mv "work/d${e}mo/suite/tasks.feature" "work/d${e}mo/suite/t${e}.feature"
        mv "work/d${e}mo/suite/packs/tasks.yaml" "work/d${e}mo/suite/packs/t${e}.yaml"
        cd "work/d${e}mo" && ../../links/proef flows
        """;
    try {
      assertThat(output(installed.start(List.of("sh", "-c", script, Installation.NAME))))
          .contains("suite/té.feature");
      Session.correctsATypo(
          installed.start(List.of(home.resolve("links/proef").toString(), "lsp")),
          home.toUri() + "work/d%C3%A9mo/",
          "suite/t%C3%A9.feature");
    } finally {
      output(installed.start(List.of("rm", "-rf", "work", "links")));
    }
  }

  @Test
  void theRuntimeHasEveryModuleThatOurClassesUse() {
    StringWriter report = new StringWriter();
    PrintWriter out = new PrintWriter(report, true);
    String jar = Checkout.jar().toString();
    int code =
        ToolProvider.findFirst("jdeps")
            .orElseThrow()
            .run(
                out, out, "--ignore-missing-deps", "-summary", "-include", "dev\\.proef\\..*", jar);
    assertThat(code).as("%s", report).isZero();
    assertThat(
            Pattern.compile("-> ((?:java|jdk)\\.\\S+)")
                .matcher(report.toString())
                .results()
                .map(found -> found.group(1)))
        .contains("java.xml")
        .isSubsetOf(System.getProperty("runtime.modules").split(","));
  }

  @Test
  void theNoticesNameExactlyTheLibrariesInTheJar() throws Exception {
    Path directory = Installation.unpack(Installation.NAME + ".tar.gz", home).directory();
    assertThat(List.of("LICENSE-MIT", "LICENSE-APACHE", "bin/proef.cmd", "docs/install.md"))
        .allSatisfy(file -> assertThat(directory.resolve(file)).isNotEmptyFile());
    List<String> named =
        Pattern.compile("\\| `([a-z0-9.]+)` \\|")
            .matcher(Files.readString(directory.resolve("THIRD-PARTY-NOTICES.md")))
            .results()
            .map(row -> row.group(1).replace('.', '/') + "/")
            .toList();
    try (ZipFile jar = new ZipFile(directory.resolve("lib/proef.jar").toFile())) {
      assertThat(
              jar.stream()
                  .map(ZipEntry::getName)
                  .filter(name -> name.endsWith(".class") && !name.matches("(dev|META-INF)/.*"))
                  .map(name -> named.stream().filter(name::startsWith).findFirst().orElse(name))
                  .distinct())
          .containsExactlyInAnyOrderElementsOf(named);
    }
  }
}
