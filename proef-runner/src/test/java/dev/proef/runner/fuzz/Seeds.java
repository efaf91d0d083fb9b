package dev.proef.runner.fuzz;

import dev.proef.core.hurl.HurlGenerator;
import dev.proef.core.testing.Checkout;
import dev.proef.core.testing.SampleSuite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Texts to start from. Those in {@code resources/fuzz} include every past finding. */
final class Seeds {
  private Seeds() {}

  static List<String> hurl() {
    return Stream.concat(
            IntStream.range(0, 60).mapToObj(seed -> new HurlGenerator(seed).valid()),
            files(".hurl", "hurl").stream())
        .toList();
  }

  static List<String> hurlWithHoles() {
    return hurl().stream().map(text -> text.replaceAll("\\b(\\d+|\\w{4})\\b", "\\${x}")).toList();
  }

  static List<String> suites() {
    return parts("suite");
  }

  /** The sample suite's files of one kind, and the seeds of that name. */
  static List<String> files(String extension, String name) {
    return Stream.concat(
            SampleSuite.fixture().files().entrySet().stream()
                .filter(file -> file.getKey().path().endsWith(extension))
                .map(file -> file.getValue()),
            parts(name).stream())
        .toList();
  }

  /** A seed per line, in which {@code ⏎} breaks the line. */
  static List<String> lines(String name) {
    return read(name).lines().map(line -> line.replace('⏎', '\n')).toList();
  }

  /** Seeds between lines of {@code %%%}. */
  static List<String> parts(String name) {
    return List.of(read(name).split("\n%%%\n"));
  }

  private static String read(String name) {
    Path file = Checkout.root().resolve("proef-runner/src/test/resources/fuzz/" + name + ".txt");
    try {
      return Files.readString(file).replace('␍', '\r');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
