package dev.proef.bench.suite;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/**
 * A generated project. Each scenario has five steps, and sends four requests to {@code BENCH_URL}.
 *
 * @param patterns those of the macros, in the order of their numbers
 * @param calls for each scenario, the numbers of the macros that its sentences were drawn from
 */
public record Suite(
    Shape shape,
    Path root,
    List<Path> features,
    List<Path> packs,
    List<String> patterns,
    List<int[]> calls) {
  /** The environment variable that holds the server's address. */
  public static final String URL_VARIABLE = "BENCH_URL";

  public static final String FIRST_SCENARIO = "Case 0";

  /** The last step of every scenario. */
  public static final String CHECK = "the response status is 200";

  /** The first step of every scenario of an awkward suite. */
  public static final String SHARED_SENTENCE = "a session is open";

  private static final List<String> WORDS =
      List.of(
          ("admin agent archive audit basket batch billing buyer cancels catalog checks closes"
                  + " coupon creates customer daily deletes draft exports finds guest invoice item"
                  + " ledger lists locks member merges moves new note old opens order parcel payment"
                  + " price reads refund renews report sends shop stock ticket updates")
              .split(" "));

  /** The capture stands early, in the middle or last. The first word keeps the forms apart. */
  private static final List<String> FORMS =
      List.of("the %s %s %s %s for {value}", "one %s %s {value} %s %s", "user {value} %s %s %s %s");

  private static final List<String> KEYWORDS = List.of("Given", "And", "When", "And");

  /** Writes a suite, the same one on every call. */
  public static Suite generate(Shape shape, Path root) throws IOException {
    Random random = new Random(1);
    Set<String> distinct = new LinkedHashSet<>();
    while (distinct.size() < shape.macros()) {
      Object[] words = random.ints(4, 0, WORDS.size()).mapToObj(WORDS::get).toArray();
      distinct.add(FORMS.get(distinct.size() % FORMS.size()).formatted(words));
    }
    List<String> patterns = List.copyOf(distinct);
    write(
        root.resolve("proef.toml"),
        "[run]\nsuite = \"suite\"\nfragments = \"hurl\"\nkeep-runs = 1000\n\n[url]\nbase = \"${env:"
            + URL_VARIABLE
            + "}\"\n");
    List<Path> packs = new ArrayList<>();
    for (int first = 0, end = shape.firstPack();
        first < patterns.size();
        first = end, end += Shape.PER_FILE) {
      String name = "p" + packs.size();
      StringBuilder pack = new StringBuilder("bind:\n  base: ${url:base}\nmacros:\n");
      StringBuilder fragments = new StringBuilder();
      for (int i = first; i < Math.min(end, patterns.size()); i++) {
        macro(i, patterns.get(i), pack, fragments);
      }
      // A pack without a fragment would leave its `bind:` unread.
      String text = fragments.isEmpty() ? pack.substring(pack.indexOf("macros:")) : pack.toString();
      packs.add(write(root.resolve("suite/packs/" + name + ".yaml"), text));
      write(root.resolve("hurl/" + name + ".hurl"), fragments.toString());
    }
    List<Path> features = new ArrayList<>();
    List<int[]> calls = new ArrayList<>();
    for (int first = 0, end = shape.firstFeature();
        first < shape.scenarios();
        first = end, end += Shape.PER_FILE) {
      StringBuilder feature = new StringBuilder("Feature: Area " + features.size() + "\n");
      for (int i = first; i < Math.min(end, shape.scenarios()); i++) {
        calls.add(random.ints(KEYWORDS.size(), 0, patterns.size()).toArray());
        scenario(i, shape.awkward(), patterns, calls.get(i), feature);
      }
      features.add(
          write(root.resolve("suite/f" + features.size() + ".feature"), feature.toString()));
    }
    Suite suite =
        new Suite(shape, root, List.copyOf(features), List.copyOf(packs), patterns, calls);
    if (shape.awkward()) {
      write(
          suite.sharedPack(),
          """
          macros:
            session:
              match: %s
              steps:
                - hurl: |
                    GET ${url:base}/session
                    HTTP 200
          """
              .formatted(SHARED_SENTENCE));
    }
    return suite;
  }

  /** The pack that holds nothing but the macro in every scenario of an awkward suite. */
  public Path sharedPack() {
    return root.resolve("suite/packs/shared.yaml");
  }

  /** The fragments of the first pack. */
  public Path firstFragments() {
    return root.resolve("hurl/p0.hurl");
  }

  /** The pack that holds a macro, by its number. */
  public Path packOf(int macro) {
    return packs.get(
        macro < shape.firstPack() ? 0 : 1 + (macro - shape.firstPack()) / Shape.PER_FILE);
  }

  /** The one feature without a mistake after {@link #unbind}. */
  public Path boundFeature() {
    return root.resolve("suite/bound.feature");
  }

  /** Has its requests trust a certificate. */
  public void trust(Path certificate) throws IOException {
    Path config = root.resolve("proef.toml");
    Files.copy(certificate, root.resolve("cert.pem"));
    write(config, Files.readString(config) + "\n[http]\ncacert = \"cert.pem\"\n");
  }

  /** Keeps as many scenarios as there are macros, and misspells the first step of each. */
  public void unbind() throws IOException {
    for (int i = 0; i < features.size(); i++) {
      Path feature = features.get(i);
      if (i < shape.macros() / Shape.PER_FILE) {
        write(feature, Files.readString(feature).replaceAll("Given (.)", "Given $1q"));
      } else {
        Files.delete(feature);
      }
    }
    StringBuilder bound = new StringBuilder("Feature: Bound\n");
    scenario(0, false, patterns, calls.get(0), bound);
    write(boundFeature(), bound.toString());
  }

  private static void macro(
      int index, String pattern, StringBuilder pack, StringBuilder fragments) {
    pack.append("  m" + index + ":\n    match: " + pattern + "\n    params: [value]\n    steps:\n");
    if (index % 2 == 0) {
      pack.append(
          """
                - hurl: |
                    GET ${url:base}/items/%d
                    X-Value: ${value}
                    HTTP 200
                    [Asserts]
                    jsonpath "$.id" == 1

          """
              .formatted(index));
    } else {
      pack.append("      - ref: f" + index + "\n        bind:\n          value: ${value}\n\n");
      fragments.append(
          """
          # @proef f%d
          GET {{base}}/items/%<d
          [Query]
          q: {{value}}
          HTTP 200

          """
              .formatted(index));
    }
  }

  private static void scenario(
      int index, boolean shared, List<String> patterns, int[] calls, StringBuilder feature) {
    feature.append("\n  Scenario: Case " + index + "\n");
    for (int step = 0; step < calls.length; step++) {
      String keyword = KEYWORDS.get(step);
      String sentence = patterns.get(calls[step]).replace("{value}", "\"v" + index + "\"");
      feature.append(
          "    "
              + keyword
              + " "
              + (shared && keyword.equals("Given") ? SHARED_SENTENCE : sentence)
              + "\n");
    }
    feature.append("    Then " + CHECK + "\n");
  }

  static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.resolveSibling("."));
    return Files.writeString(file, text);
  }
}
