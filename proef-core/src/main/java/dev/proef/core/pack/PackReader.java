package dev.proef.core.pack;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.gen.Declaration;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.LookalikeSpaces;
import dev.proef.core.yaml.Node;
import dev.proef.core.yaml.YamlDocument;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a pack's root, and gives each syntax error to the macro that it lies in. */
final class PackReader {
  private static final int MAX_LENGTH = 2 << 20;
  private static final int MAX_VALUES = 250_000;

  private PackReader() {}

  private static YamlDocument document(Source source, KeptMacros kept) {
    if (source.text().length() <= MAX_LENGTH) {
      return YamlDocument.parse(source, MAX_VALUES - kept.size(), kept.lines());
    }
    String message = "this pack is longer than " + MAX_LENGTH + " characters; split it";
    return new YamlDocument(
        null, List.of(new YamlDocument.Problem(Span.at(0), message, true)), false);
  }

  /**
   * Whether the macros are the pairs of one block mapping that no alias names or merges into, with
   * every syntax error known.
   */
  static boolean keepsOrder(YamlDocument document) {
    if (!(document.root() instanceof Node.Mapping root
        && root.pair(PackKey.MACROS.spelling()).map(Node.Pair::value).orElse(null)
            instanceof Node.Mapping macros
        && !macros.flow()
        && !macros.pairs().isEmpty()
        && macros.span().start() == macros.pairs().get(0).span().start()
        && document.problems().size() < YamlDocument.MAX_PROBLEMS)) {
      return false;
    }
    int end = 0;
    for (Node.Pair pair : macros.pairs()) {
      if (pair.span().start() < end) {
        return false;
      }
      end = pair.span().start() + 1;
    }
    return true;
  }

  /** Null only where some macros cannot be kept after all. */
  static @Nullable Pack read(Source source, KeptMacros kept) {
    YamlDocument document = document(source, kept);
    if (kept.size() > 0
        && (!keepsOrder(document)
            || document.problems().stream().anyMatch(it -> it.limit() || kept.hold(it)))) {
      return null;
    }
    Deque<Diagnostic> syntax = new ArrayDeque<>();
    for (YamlDocument.Problem problem : document.problems()) {
      Code code = problem.limit() ? Code.LIMIT_EXCEEDED : Code.PACK_YAML;
      syntax.add(
          LookalikeSpaces.explain(code.at(source.at(problem.span()), problem.message()), source));
    }
    if (document.problems().stream().anyMatch(YamlDocument.Problem::limit)) {
      return new Pack(
          source,
          new YamlDocument(null, document.problems(), false),
          Table.ABSENT,
          List.of(),
          List.of(),
          List.of(),
          List.copyOf(syntax),
          true);
    }
    NodeReader shapes = new NodeReader(source);
    Node root = document.root();
    NodeReader.Fields fields =
        root == null
            ? new NodeReader.Fields(Map.of(), List.of())
            : shapes.fields(root, PackKey.Level.PACK);
    Node.Pair declared = fields.get(PackKey.MACROS);
    List<Node.Pair> pairs =
        declared == null ? List.of() : shapes.pairs(declared.value(), "`macros`");
    Node.Pair generating = fields.get(PackKey.GENERATORS);
    Node.Pair casting = fields.get(PackKey.ACTORS);
    // A file that was just created holds nothing, and so hides nothing.
    boolean blank = root == null && document.problems().isEmpty();
    boolean empty = !blank && declared == null && generating == null && casting == null;
    boolean hides = !shapes.problems().isEmpty() || empty;
    if (empty && shapes.problems().isEmpty()) {
      Span first = source.trimmedLineAt(root == null ? 0 : root.span().start());
      shapes.problems().add(Code.PACK_YAML.at(source.at(first), "a pack needs a `macros:` key"));
    }
    Table bind = shapes.table(fields.get(PackKey.PACK_BIND));
    List<Node.Pair> named =
        generating == null ? List.of() : shapes.pairs(generating.value(), "`generators`");

    List<Node.Pair> cast = casting == null ? List.of() : shapes.pairs(casting.value(), "`actors`");
    List<Actor> actors = new ArrayList<>();
    for (Node.Pair pair : cast) {
      Span lines = pair.span().union(source.trimmedLineAt(pair.span().end()));
      List<Diagnostic> own =
          syntax.stream().filter(it -> lines.touches(it.location().span().start())).toList();
      actors.add(new ActorReader(source).read(pair, own));
    }
    List<Diagnostic> outside = new ArrayList<>();
    List<Macro> macros = new ArrayList<>();
    for (int i = 0; i < pairs.size(); i++) {
      Node.Pair pair = pairs.get(i);
      outside.addAll(takeBefore(pair.span().start(), syntax));
      int end =
          i + 1 < pairs.size()
              ? pairs.get(i + 1).span().start()
              : endOfMacros(source, pair, fields);
      MacroReader reader = new MacroReader(source, takeBefore(end, syntax));
      macros.add(reader.read(pair));
      hides |= reader.hidesMacros();
    }
    outside.addAll(syntax);
    hides |=
        outside.stream()
            .anyMatch(
                problem ->
                    bind.pair() == null
                        || !bind.pair().span().touches(problem.location().span().start()));
    if (document.problems().isEmpty()) {
      outside.addAll(shapes.problems());
    }
    List<Diagnostic> obstacles = List.copyOf(outside);
    List<Declaration> generators =
        named.stream().map(pair -> new Declaration(source, pair, obstacles)).toList();
    List<MacroBlock> blocks = kept.among(macros);
    return blocks == null
        ? null
        : new Pack(source, document, bind, generators, actors, blocks, outside, hides);
  }

  private static int endOfMacros(Source source, Node.Pair last, NodeReader.Fields root) {
    return root.known().values().stream()
        .mapToInt(pair -> pair.span().start())
        .filter(start -> start > last.span().start())
        .min()
        .orElse(source.text().length() + 1);
  }

  private static List<Diagnostic> takeBefore(int offset, Deque<Diagnostic> problems) {
    List<Diagnostic> taken = new ArrayList<>();
    while (!problems.isEmpty() && problems.element().location().span().start() < offset) {
      taken.add(problems.remove());
    }
    return taken;
  }
}
