package dev.proef.core.pack;

import dev.proef.core.diag.Diagnostic;
import dev.proef.core.gen.Declaration;
import dev.proef.core.reuse.Lazy;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.text.TextChange;
import dev.proef.core.yaml.Node;
import dev.proef.core.yaml.YamlDocument;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pack file, as far as it could be read. */
public final class Pack {
  private final Source source;

  /** Lacks the macros that were kept from an earlier version. */
  private final YamlDocument read;

  private final Table bind;
  private final List<Declaration> generators;
  private final List<Actor> actors;
  private final List<MacroBlock> blocks;
  private final List<Diagnostic> problems;
  private final boolean hidesMacros;
  private final boolean malformed;
  private final Lazy<YamlDocument> document = new Lazy<>(this::wholeDocument);
  private final Map<String, MacroBlock> byName;

  Pack(
      Source source,
      YamlDocument read,
      Table bind,
      List<Declaration> generators,
      List<Actor> actors,
      List<MacroBlock> blocks,
      List<Diagnostic> problems,
      boolean hidesMacros) {
    this.source = source;
    this.read = read;
    this.bind = bind;
    this.generators = generators;
    this.actors = actors;
    this.blocks = List.copyOf(blocks);
    this.problems = List.copyOf(problems);
    this.hidesMacros = hidesMacros;
    this.byName = new HashMap<>(2 * blocks.size());
    boolean broken = hidesMacros || !read.problems().isEmpty();
    for (MacroBlock block : blocks) {
      byName.putIfAbsent(block.unplaced().name().text(), block);
      broken |= block.unplaced().malformed();
    }
    for (Actor actor : actors) {
      broken |= actor.login().malformed();
    }
    this.malformed = broken;
  }

  /** Reads any text; a mistake is a diagnostic, never an exception. */
  public static Pack parse(Source source) {
    return Objects.requireNonNull(PackReader.read(source, KeptMacros.NONE));
  }

  /**
   * What {@link #parse} gives for another text, without reading again the macros that are the same.
   */
  public Pack edited(String text) {
    TextChange change = TextChange.between(source.text(), text);
    Source after = source.edited(text, change);
    Pack pack =
        PackReader.keepsOrder(read)
            ? PackReader.read(after, new KeptMacros(this, after, change))
            : null;
    return pack == null ? parse(after) : pack;
  }

  public Source source() {
    return source;
  }

  public YamlDocument document() {
    return document.get();
  }

  public boolean usesAliases() {
    return read.usesAliases();
  }

  public Table bind() {
    return bind;
  }

  public List<Declaration> generators() {
    return generators;
  }

  public List<Actor> actors() {
    return actors;
  }

  /** Those outside every macro. */
  public List<Diagnostic> problems() {
    return problems;
  }

  /** Whether a mistake may have hidden a macro or a pattern from us. */
  public boolean hidesMacros() {
    return hidesMacros;
  }

  /** Whether any part of it could not be read. */
  public boolean malformed() {
    return malformed;
  }

  /**
   * In written order, duplicates included. Getting one that an edit has moved costs about as much
   * as reading it.
   */
  public List<Macro> macros() {
    return view(MacroBlock::macro);
  }

  /**
   * The same at no cost, for questions that are not about places: their spans may be those of an
   * earlier version.
   */
  public List<Macro> unplacedMacros() {
    return view(MacroBlock::unplaced);
  }

  /** Those unplaced macros that were neither kept from another version nor handed on to it. */
  public List<Macro> unplacedMacrosNotIn(@Nullable Pack other) {
    return notIn(other).map(MacroBlock::unplaced).toList();
  }

  /** The same, placed. */
  public List<Macro> macrosNotIn(@Nullable Pack other) {
    return notIn(other).map(MacroBlock::macro).toList();
  }

  private Stream<MacroBlock> notIn(@Nullable Pack other) {
    return blocks.stream().filter(block -> other == null || sameIn(other, block) == null);
  }

  /** The block of another version that shares its reading with one of this. */
  @SuppressWarnings("ReferenceEquality")
  public @Nullable MacroBlock sameIn(Pack other, MacroBlock block) {
    String name = block.unplaced().name().text();
    MacroBlock namesake = other.byName.get(name);
    // Only the first of a name counts as shared, so that both versions agree on which are.
    return namesake != null && namesake.unplaced() == block.unplaced() && byName.get(name) == block
        ? namesake
        : null;
  }

  /** The first with a name. */
  @Nullable MacroBlock block(String name) {
    return byName.get(name);
  }

  /** One for each of its macros. */
  public List<MacroBlock> blocks() {
    return blocks;
  }

  /**
   * Those of its blocks that may have something written in a span: all of them where aliases are
   * used.
   */
  public List<MacroBlock> blocksOn(Span span) {
    List<MacroBlock> found = new ArrayList<>();
    for (MacroBlock block : blocks) {
      if (usesAliases() || (block.start() <= span.end() && span.start() <= block.span().end())) {
        found.add(block);
      }
    }
    return found;
  }

  /** Their macros. */
  public List<Macro> macrosOn(Span span) {
    return blocksOn(span).stream().map(MacroBlock::macro).toList();
  }

  /** The root of its document, at no cost: the value of {@code macros} may lack some pairs. */
  public @Nullable Node sparseRoot() {
    return read.root();
  }

  /** Without errors of YAML. */
  public boolean parses() {
    return read.problems().isEmpty();
  }

  private List<Macro> view(Function<MacroBlock, Macro> macro) {
    return new AbstractList<>() {
      @Override
      public Macro get(int index) {
        return macro.apply(blocks.get(index));
      }

      @Override
      public int size() {
        return blocks.size();
      }
    };
  }

  private YamlDocument wholeDocument() {
    if (blocks.stream().noneMatch(MacroBlock::isKept)
        || !(read.root() instanceof Node.Mapping root)) {
      return read;
    }
    List<Node.Pair> pairs = new ArrayList<>(root.pairs());
    Node.Pair key = root.pair(PackKey.MACROS.spelling()).orElseThrow();
    Node all =
        new Node.Mapping(key.value().span(), macros().stream().map(Macro::pair).toList(), false);
    pairs.set(pairs.indexOf(key), new Node.Pair(key.span(), key.key(), all));
    return new YamlDocument(
        new Node.Mapping(root.span(), pairs, root.flow()), read.problems(), usesAliases());
  }

  public FileId id() {
    return source.id();
  }

  /** Its macros, then the login of each of its actors. */
  public List<Macro> macrosAndLogins() {
    return actors.isEmpty()
        ? macros()
        : Stream.concat(macros().stream(), actors.stream().map(Actor::login)).toList();
  }

  public boolean hasRef() {
    return unplacedMacros().stream().anyMatch(Macro::hasRef);
  }
}
