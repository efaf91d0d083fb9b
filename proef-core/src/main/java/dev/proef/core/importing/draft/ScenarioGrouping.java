package dev.proef.core.importing.draft;

import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportedBody.RawBody;
import dev.proef.core.importing.model.ImportedRequest;
import dev.proef.core.importing.model.ImportedScenario;
import dev.proef.core.importing.model.ImportedScenario.Call;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Puts every request into exactly one scenario, in the source's order. */
final class ScenarioGrouping {
  private static final Set<String> READS = Set.of("GET", "HEAD", "OPTIONS");

  private final List<RequestDraft> drafts;
  private final int[] leaders;

  private ScenarioGrouping(List<RequestDraft> drafts) {
    this.drafts = drafts;
    this.leaders = IntStream.range(0, drafts.size()).toArray();
  }

  /** {@code requests} holds what each of the drafts became. */
  static List<ImportedScenario> of(List<RequestDraft> drafts, List<ImportedRequest> requests) {
    ScenarioGrouping grouping = new ScenarioGrouping(drafts);
    grouping.joinNeighbours(grouping.joinSuppliers());
    Map<Integer, List<ImportedRequest>> groups = new LinkedHashMap<>();
    for (int i = 0; i < requests.size(); i++) {
      groups.computeIfAbsent(grouping.leader(i), any -> new ArrayList<>()).add(requests.get(i));
    }
    return groups.values().stream().map(ScenarioGrouping::scenario).toList();
  }

  /** Gives the requests that hand on or read a value. */
  private NavigableSet<Integer> joinSuppliers() {
    Map<RequestDraft, Integer> places = new HashMap<>();
    NavigableSet<Integer> linked = new TreeSet<>();
    for (int i = 0; i < drafts.size(); i++) {
      for (RequestDraft supplier : drafts.get(i).suppliers) {
        Integer place = places.get(supplier);
        if (place != null) {
          join(place, i);
          linked.add(place);
          linked.add(i);
        }
      }
      places.put(drafts.get(i), i);
    }
    return linked;
  }

  /**
   * A request may rely on what another did without reading a value from it, as a login relies on a
   * registration. So a chain takes in what its folder sends between two of its requests, and the
   * writes that come before one.
   */
  private void joinNeighbours(NavigableSet<Integer> linked) {
    for (int i = 0; i < drafts.size(); i++) {
      Integer before = linked.lower(i);
      Integer after = linked.ceiling(i);
      if (after == null || !drafts.get(after).folder.equals(drafts.get(i).folder)) {
        continue;
      }
      boolean followsChain =
          before != null && drafts.get(before).folder.equals(drafts.get(i).folder);
      boolean between = before != null && leader(before) == leader(after);
      if (between || (!followsChain && prepares(drafts.get(i), drafts.get(after)))) {
        join(i, after);
      }
    }
  }

  /** Outside any folder, only a variable in both bodies shows that two requests belong together. */
  private static boolean prepares(RequestDraft write, RequestDraft supplier) {
    return !READS.contains(write.method)
        && (!write.folder.isEmpty()
            || !Collections.disjoint(variables(write), variables(supplier)));
  }

  private static List<String> variables(RequestDraft request) {
    return request.body instanceof RawBody raw ? raw.text().all(Kind.VARIABLE) : List.of();
  }

  private void join(int one, int other) {
    leaders[leader(other)] = leader(one);
  }

  private int leader(int request) {
    int at = request;
    while (leaders[at] != at) {
      leaders[at] = leaders[leaders[at]];
      at = leaders[at];
    }
    return at;
  }

  private static ImportedScenario scenario(List<ImportedRequest> requests) {
    List<String> folder = requests.get(0).folder();
    for (ImportedRequest request : requests) {
      while (request.folder().size() < folder.size()
          || !request.folder().subList(0, folder.size()).equals(folder)) {
        folder = folder.subList(0, folder.size() - 1);
      }
    }
    String first = title(requests.get(0));
    String last = title(requests.get(requests.size() - 1));
    String name =
        switch (requests.size()) {
          case 1 -> first;
          case 2 -> first + ", then " + last;
          default -> "From " + first + " to " + last;
        };
    return new ImportedScenario(folder, name, List.of(), requests.stream().map(Call::new).toList());
  }

  private static String title(ImportedRequest request) {
    if (!request.name().isEmpty()) {
      return request.name();
    }
    String path =
        request
            .url()
            .withReferences(it -> "{" + it.text() + "}")
            .replaceFirst("^(\\w+://)?[^/]*", "")
            .replaceFirst("[?#].*", "");
    return request.method() + " " + (path.isEmpty() ? "/" : path);
  }
}
