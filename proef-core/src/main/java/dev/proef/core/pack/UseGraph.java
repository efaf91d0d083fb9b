package dev.proef.core.pack;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.reuse.Lazy;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Location;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Which macros {@code use} which. It finds cycles, long chains and runaway fan-out without
 * expanding anything, and without recursion.
 */
public final class UseGraph {
  /** The longest chain of macros. */
  public static final int MAX_DEPTH = 32;

  /** The most steps that a macro, or a scenario, may expand to. */
  public static final int MAX_STEPS = 10_000;

  private record Edge(Macro from, Target target, Macro to) {}

  private record Size(int depth, long steps) {}

  private final Catalog catalog;
  private final Map<String, List<Edge>> edges = new HashMap<>();
  private final Map<String, Size> sizes = new HashMap<>();

  /**
   * Walked from every macro by name, since where a circle is reported depends on where a walk
   * enters it.
   */
  private final Lazy<UseGraph> whole = new Lazy<>(this::walkAll);

  /** By the macro in which each is reported. */
  private final Map<String, Diagnostic> problems = new HashMap<>();

  /** By each macro that leads to one. */
  private final Map<String, Diagnostic> obstacles = new HashMap<>();

  UseGraph(Catalog catalog) {
    this.catalog = catalog;
  }

  Optional<Diagnostic> problem(Macro macro) {
    return obstacle(macro).map(any -> whole.get().problems.get(name(macro)));
  }

  /** Reads only what the macro reaches, unless that holds a mistake. */
  synchronized Optional<Diagnostic> obstacle(Macro macro) {
    walk(name(macro));
    return obstacles.containsKey(name(macro))
        ? Optional.ofNullable(whole.get().obstacles.get(name(macro)))
        : Optional.empty();
  }

  private UseGraph walkAll() {
    UseGraph all = new UseGraph(catalog);
    catalog.unplacedMacros().stream()
        .filter(it -> !it.bodies(MacroStep.Use.class).isEmpty())
        .map(UseGraph::name)
        .sorted(CodePoints.ORDER)
        .forEach(all::walk);
    return all;
  }

  private List<Edge> edges(String name) {
    return edges.computeIfAbsent(
        name,
        any -> {
          Macro macro = catalog.macro(name).orElse(null);
          List<Edge> out = new ArrayList<>();
          for (MacroStep.Use use :
              macro == null ? List.<MacroStep.Use>of() : macro.bodies(MacroStep.Use.class)) {
            catalog
                .find(use.target())
                .ifPresent(
                    to -> out.add(new Edge(Objects.requireNonNull(macro), use.target(), to)));
          }
          return out;
        });
  }

  /** Depth first, sizing each macro once all that it uses are sized. */
  private void walk(String start) {
    if (edges(start).isEmpty() || sizes.containsKey(start)) {
      return;
    }
    Map<String, Iterator<Edge>> open = new LinkedHashMap<>();
    Deque<String> path = new ArrayDeque<>();
    path.push(start);
    while (!path.isEmpty()) {
      String current = path.element();
      List<Edge> out = edges(current);
      Iterator<Edge> rest = open.computeIfAbsent(current, name -> out.iterator());
      if (!rest.hasNext()) {
        sizes.put(current, size(out));
        open.remove(path.pop());
        continue;
      }
      Edge edge = rest.next();
      String next = name(edge.to);
      if (open.containsKey(next)) {
        String loop =
            open.keySet().stream()
                .dropWhile(name -> !name.equals(next))
                .limit(MAX_DEPTH)
                .collect(Collectors.joining(" → "));
        report(
            Code.USE_CYCLE
                .at(site(edge), "macros use each other in a circle: " + loop + " → " + next)
                .withHelp("move the steps that they share into a macro of their own"),
            edge);
      } else if (!edges(next).isEmpty() && !sizes.containsKey(next)) {
        path.push(next);
      }
    }
  }

  private Size size(List<Edge> out) {
    Macro macro = out.get(0).from;
    int depth = 1;
    long steps = macro.allSteps().size();
    for (Edge edge : out) {
      Diagnostic inherited = obstacles.get(name(edge.to));
      if (inherited != null) {
        obstacles.putIfAbsent(name(macro), inherited);
      }
    }
    for (Edge edge : out) {
      if (obstacles.containsKey(name(macro))) {
        break;
      }
      Size inner = sizes.getOrDefault(name(edge.to), new Size(1, edge.to.allSteps().size()));
      depth = Math.max(depth, inner.depth + 1);
      steps += inner.steps;
      if (depth > MAX_DEPTH) {
        report(
            Code.USE_TOO_DEEP.at(
                site(edge), "this starts a chain of more than " + MAX_DEPTH + " macros"),
            edge);
      } else if (steps > MAX_STEPS) {
        report(
            Code.LIMIT_EXCEEDED.at(
                site(edge),
                "macro `" + name(macro) + "` expands to more than " + MAX_STEPS + " steps"),
            edge);
      }
    }
    return new Size(depth, steps);
  }

  private void report(Diagnostic problem, Edge edge) {
    problems.putIfAbsent(name(edge.from), problem);
    obstacles.putIfAbsent(name(edge.from), problem);
  }

  private static Location site(Edge edge) {
    return edge.from.at(edge.target.written().span());
  }

  private static String name(Macro macro) {
    return macro.name().text();
  }
}
