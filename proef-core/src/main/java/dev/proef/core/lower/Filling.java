package dev.proef.core.lower;

import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.Site;
import dev.proef.core.hurl.Sites;
import dev.proef.core.pack.SharedTrees;
import dev.proef.core.template.Filler;
import dev.proef.core.template.Filler.Origin;
import dev.proef.core.template.Filler.Supplied;
import dev.proef.core.template.Namespace;
import dev.proef.core.template.Resolved;
import dev.proef.core.template.Resolved.Part;
import dev.proef.core.template.Resolved.Spliced;
import dev.proef.core.template.Resolved.Written;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Puts the values into the Hurl of one step, each written for its site. An author's text that
 * stands for syntax is unfolded first, since the sites in and after it depend on it.
 */
final class Filling {
  /** How often the text may be read again. */
  static final int MAX_ROUNDS = 200;

  /** After so many rounds, a text that still has a mistake is taken to keep it. */
  private static final int PATIENCE = 16;

  /** How much of a URL after a value can matter to it. */
  private static final int NEARBY = 200;

  private final LoweringContext context;
  private final VariableReads reads;
  private final SharedTrees trees;
  private final MappedText.Builder out = new MappedText.Builder(256, 24);

  /** Where values that read a variable stand in bare XML. */
  private final List<Span> inXml = new ArrayList<>();

  private final PathWriter paths;
  private List<Part> parts;
  private String withHoles = "";
  private @Nullable UrlWriter url;
  private Location site;

  private Filling(LoweringContext context, SharedTrees trees, List<Part> parts, Location owner) {
    this.context = context;
    this.reads = context.reads();
    this.trees = trees;
    this.paths = new PathWriter(context, out);
    this.parts = parts;
    this.site = owner;
  }

  /**
   * The parsed text; null after an error, which has been reported.
   *
   * @param parts which end in a line break
   * @param start see {@link Payload#start}
   * @throws RejectedCase when a generated value cannot be sent where it stands
   */
  static @Nullable Payload fill(
      LoweringContext context,
      SharedTrees trees,
      List<Part> parts,
      int start,
      Function<String, HurlFile> parser,
      Location owner) {
    Filling filling = new Filling(context, trees, parts, owner);
    try {
      return filling.fill(start, parser);
    } catch (UnwritableValue refusal) {
      context.report(refusal, filling.site);
      return null;
    }
  }

  private @Nullable Payload fill(int start, Function<String, HurlFile> parser) {
    Sites sites = null;
    for (int round = 0; !isPlain(); round++) {
      if (round > MAX_ROUNDS) {
        context.reportLimit(
            "this step has more than " + MAX_ROUNDS + " values that each stand for lines of Hurl");
        return null;
      }
      sites = readSites();
      if (!unfold(sites.all(), !sites.sound() && round >= PATIENCE)) {
        break;
      }
      sites = null;
    }
    write(sites == null ? null : sites.all());
    MappedText text = paths.finish(inXml);
    HurlFile tree = parser.apply(text.text());
    if (!inXml.isEmpty() && tree.ok()) {
      text = XmlBodies.templated(text, tree, inXml);
      tree = parser.apply(text.text());
    }
    if (!tree.ok() && sites != null && sites.sound()) {
      rejectGenerated(text, tree);
    }
    return new Payload(text, tree, start);
  }

  /** Whether every value is a word that is written the same anywhere, as most are. */
  private boolean isPlain() {
    for (Part part : parts) {
      if (part instanceof Spliced spliced && !isWord(spliced.value())) {
        return false;
      }
    }
    return true;
  }

  static boolean isWord(Filler value) {
    if (!(value instanceof Filler.Authored authored)
        || authored.text().parts().size() != 1
        || !(authored.text().parts().get(0) instanceof Written only)) {
      return false;
    }
    return isWord(only.text().text());
  }

  static boolean isWord(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!Escapes.isAlphanumeric(c) && c != '_' && c != '-') {
        return false;
      }
    }
    return !text.isEmpty();
  }

  private Sites readSites() {
    StringBuilder text = new StringBuilder(256);
    for (Part part : parts) {
      int last = text.length() - 1;
      boolean dollar = last >= 0 && text.charAt(last) == '$';
      if (part instanceof Spliced spliced) {
        reads.meet(spliced.value());
        text.append(Sites.HOLE);
      } else {
        text.append(((Written) part).text().text().replace("${", "_{"));
      }
      // Only the holes may read as references.
      if (dollar && text.length() > last + 1 && "${".indexOf(text.charAt(last + 1)) >= 0) {
        text.setCharAt(last, '_');
      }
    }
    withHoles = text.toString();
    Sites sites = trees.sites(withHoles);
    reads.meet(sites);
    return sites;
  }

  /**
   * Replaces the values that stand for syntax with their text, as far as their sites are sure.
   *
   * @param all whether to take every site as sure
   * @return false if none needs it
   */
  private boolean unfold(List<Site> sites, boolean all) {
    int unsure = 0;
    while (unsure < sites.size() && !sites.get(unsure).kind().hidesTheRest()) {
      unsure++;
    }
    // The sites after this hole are unknown, and any value before it that is syntax may be why.
    boolean blocked = unsure < sites.size();
    List<Part> next = new ArrayList<>(parts.size());
    boolean changed = false;
    int hole = -1;
    for (Part part : parts) {
      if (!(part instanceof Spliced spliced)) {
        next.add(part);
        continue;
      }
      Site at = sites.get(++hole);
      boolean sure =
          all
              || hole < unsure
              || (hole == unsure && (!changed || at.kind() == Site.Kind.WHOLE_LINE));
      // Its name says whether a header is a credential.
      boolean namesHeader = at.kind() == Site.Kind.HEADER_NAME;
      if (sure
          && (namesHeader
              || (at.kind().isSyntax() && (blocked || inner(spliced.value(), at) != null)))) {
        unfold(spliced, at, next);
        changed = true;
      } else {
        next.add(part);
      }
    }
    parts = changed ? next : parts;
    return changed;
  }

  private void unfold(Spliced spliced, Site at, List<Part> next) {
    site = spliced.site();
    Resolved inner = at.kind().isSyntax() ? inner(spliced.value(), at) : null;
    if (inner == null) {
      next.add(
          new Written(
              append(new MappedText.Builder(), written(spliced, at, ' '), spliced).build()));
      return;
    }
    for (Part part : inner.parts()) {
      next.add(
          part instanceof Spliced nested
              ? new Spliced(nested.value(), site)
              : new Written(((Written) part).text().via(site)));
    }
  }

  /** The text of an author's value that holds other values, which need sites of their own. */
  private static @Nullable Resolved inner(Filler value, Site at) {
    if (value instanceof Filler.Wrapped wrapped && wrapped.wrapper() == Namespace.RAW) {
      return inner(wrapped.operand(), at);
    } else if (value instanceof Filler.Bound bound) {
      return BoundReads.staysVariable(bound, at) ? null : inner(bound.value(), at);
    }
    return value instanceof Filler.Authored authored && authored.text().parts().size() > 1
        ? authored.text()
        : null;
  }

  /**
   * @param sites absent if every value is a word
   */
  private void write(@Nullable List<Site> sites) {
    int hole = 0;
    for (int i = 0; i < parts.size(); i++) {
      if (!(parts.get(i) instanceof Spliced spliced)) {
        out.append(((Written) parts.get(i)).text());
        continue;
      }
      Site at = sites == null ? null : sites.get(hole++);
      site = spliced.site();
      if (sites == null || at == null || (at.kind() != Site.Kind.URL && isWord(spliced.value()))) {
        out.append(((Filler.Authored) spliced.value()).text().spelt(), site);
        continue;
      }
      Site following = hole < sites.size() ? sites.get(hole) : null;
      int end = at.span().end();
      boolean adjoins = following != null && following.span().start() == end;
      MappedText text =
          at.kind() == Site.Kind.URL
              ? inUrl(spliced, at, following)
              : written(spliced, at, adjoins ? Escapes.UNKNOWN : withHoles.charAt(end));
      if (text != null && !at.templated() && readsVariable(spliced, at)) {
        inXml.add(new Span(out.length(), out.length() + text.length()));
      }
      append(out, text, spliced);
    }
  }

  /** Appends a value as it was written, or else the placeholder that stays in its place. */
  private static MappedText.Builder append(
      MappedText.Builder to, @Nullable MappedText text, Spliced spliced) {
    return text == null
        ? to.append(((Filler.Bound) spliced.value()).placeholder())
        : to.append(text, spliced.site());
  }

  private boolean readsVariable(Spliced spliced, Site at) {
    return Pieces.at(at, spliced.value(), context.hidden()).stream()
        .anyMatch(piece -> piece.isVariable() && !piece.isPlainCapture());
  }

  /** Null where a fragment's placeholder stays. */
  private @Nullable MappedText written(Spliced spliced, Site at, char after) {
    Filler value = spliced.value();
    if (value instanceof Filler.Bound bound && BoundReads.staysVariable(bound, at)) {
      return null;
    }
    if (at.kind() == Site.Kind.QUOTED && paths.isInPath()) {
      return paths.write(value, at, after);
    }
    List<Piece> pieces = Pieces.at(at, value, context.hidden());
    MappedText text =
        at.kind().isSyntax()
            ? SyntaxWriter.write(at, pieces, reads)
            : TextWriter.write(at, pieces, reads, out.tail(TextWriter.REMEMBERED), after);
    return placed(spliced, at, text);
  }

  private @Nullable MappedText inUrl(Spliced spliced, Site at, @Nullable Site following) {
    int end = at.span().end();
    if (url == null) {
      url = new UrlWriter(reads);
      url.pass(withHoles.substring(at.outer().start(), at.span().start()));
    }
    String rest = withHoles.substring(end, Math.min(at.outer().end(), end + NEARBY));
    MappedText text = url.write(Pieces.at(at, spliced.value(), context.hidden()), rest);
    boolean last =
        following == null
            || following.kind() != Site.Kind.URL
            || !following.outer().equals(at.outer());
    url.pass(
        withHoles.substring(
            end, following == null || last ? at.outer().end() : following.span().start()));
    if (last) {
      url.finish();
      url = null;
    }
    return placed(spliced, at, text);
  }

  private @Nullable MappedText placed(Spliced spliced, Site at, MappedText text) {
    return spliced.value() instanceof Filler.Bound bound
            && BoundReads.goesOutRight(bound, at, text.text(), context)
        ? null
        : text;
  }

  /** The last generated value up to a mistake gets the blame, since the next may do. */
  private void rejectGenerated(MappedText text, HurlFile tree) {
    List<MappedText.Segment> before =
        text.segmentsIn(new Span(0, tree.errors().get(0).span().end()));
    for (int i = before.size() - 1; i >= 0; i--) {
      MappedText.Segment segment = before.get(i);
      for (Part part : segment.via() == null ? List.<Part>of() : parts) {
        if (part instanceof Spliced spliced
            && spliced.value() instanceof Supplied value
            && value.origin() == Origin.GENERATED
            && value.written().equals(segment.origin())) {
          throw new RejectedCase(
              value.name(),
              value.written(),
              "gives invalid Hurl: " + tree.errors().get(0).message());
        }
      }
      if (segment.via() != null) {
        return;
      }
    }
  }
}
