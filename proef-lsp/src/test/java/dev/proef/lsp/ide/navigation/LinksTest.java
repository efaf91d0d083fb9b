package dev.proef.lsp.ide.navigation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.lsp.ide.Marked;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class LinksTest {
  private static final String FILES =
      """
      === hurl/api.hurl
      # @proef send
      POST http://h
      file,«body.json»;
      POST http://h
      file,missing.json;
      === hurl/body.json
      === proef.toml
      [run]
      fragments = "hurl"
      setup = "«suite/boot.feature»"
      [tag-links]
      "bug-*" = "https://h/{tag}"
      "odd" = "file:///{tag}"
      === suite/a.feature
      «@bug-é» @odd @plain
      Feature: F
        Scenario: S
          When it is uploaded
      === suite/boot.feature
      === suite/packs/a.yaml
      macros:
        upload:
          match: it is uploaded
          steps: [{use: inner}, {ref: «api.hurl»#send}, {ref: send}]
        inner:
          steps:
            - hurl: |
                POST http://h
                file,«photo.png»;
      === suite/photo.png
      """;

  @Test
  void pathsAndTagsLeadToWhatExists() {
    Marked marked = Marked.of(FILES);
    List<Location> places = new ArrayList<>();
    List<String> targets = new ArrayList<>();
    for (FileId file : new TreeSet<>(marked.snapshot().inputs().texts().keySet())) {
      for (Links.Opens link : Links.in(marked.symbols(), file)) {
        places.add(new Location(file, link.span()));
        targets.add(
            link instanceof Links.ToFile to ? to.file().path() : ((Links.ToPage) link).url());
      }
    }
    marked.assertMarks(places.stream());
    assertThat(targets)
        .containsExactly(
            "hurl/body.json",
            "suite/boot.feature",
            "https://h/bug-%C3%A9",
            "hurl/api.hurl",
            "suite/photo.png");
  }
}
