package dev.proef.core.lower;

import dev.proef.core.hurl.HurlParser;
import dev.proef.core.match.WantedSyntax;
import dev.proef.core.template.Filler;
import dev.proef.core.template.Filler.Origin;
import dev.proef.core.template.Resolved;
import dev.proef.core.template.Resolved.Part;
import dev.proef.core.template.Resolved.Spliced;
import dev.proef.core.template.Resolved.Written;
import dev.proef.core.text.JsonString;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts an expected document together, and fills in its values as those of a JSON body are. */
final class DocumentFilling {
  private static final String HOST = "POST http://host\n[ ";
  private static final String END = "\n]\n";

  /**
   * @param supplied the characters that a reference brought, and that are therefore only data
   */
  record Filled(MappedText text, BitSet supplied) {}

  private final LoweringContext context;
  private final List<Part> parts = new ArrayList<>();
  private boolean inString;
  private boolean escaping;

  /** The text so far, with a stand-in for each value that is sure to be one JSON value. */
  private final StringBuilder outline = new StringBuilder();

  DocumentFilling(LoweringContext context) {
    this.context = context;
  }

  void syntax(String punctuation) {
    parts.add(new Written(MappedText.generated(punctuation)));
  }

  /** Adds a value that is JSON if it reads as JSON, and else text. */
  void cell(Resolved value) {
    DocumentFilling trial = new DocumentFilling(context);
    trial.json(value);
    if (WantedSyntax.isJson(trial.outline.toString())) {
      parts.addAll(trial.parts);
    } else {
      string(value);
    }
  }

  void string(Resolved value) {
    syntax("\"");
    for (Part part : value.parts()) {
      parts.add(
          part instanceof Written written
              ? new Written(
                  Escapes.each(
                      written.text(),
                      (i, c) ->
                          c < ' ' || c == '"' || c == '\\'
                              ? JsonString.escaped(Character.toString(c))
                              : null))
              : part);
    }
    syntax("\"");
  }

  /** Adds JSON. An author's value outside its strings is more of that JSON. */
  void json(Resolved text) {
    for (Part part : text.parts()) {
      if (part instanceof Written written) {
        pass(written.text().text());
        parts.add(part);
      } else if (inString) {
        parts.add(part);
      } else {
        bare((Spliced) part);
      }
    }
  }

  private void bare(Spliced spliced) {
    Filler value = spliced.value();
    if (value instanceof Filler.Authored authored) {
      json(authored.text());
    } else if (value instanceof Filler.Supplied it && it.origin() != Origin.ENVIRONMENT) {
      outline.append("null");
      if (it.origin() == Origin.SAVED) {
        // A body would get its text, but here the capture keeps its type.
        Piece saved = Pieces.ofVariable(value, () -> false, context.hidden()).get(0);
        parts.add(new Written(context.reads().placeholder(saved)));
      } else {
        parts.add(
            it.origin() == Origin.STAND_IN
                ? new Written(MappedText.replaced("0", it.written()))
                : spliced);
      }
    } else {
      outline.append(Resolved.of(List.of(spliced)).spelt().text());
      parts.add(spliced);
    }
  }

  private void pass(String text) {
    outline.append(text);
    for (int i = 0; i < text.length(); i++) {
      inString ^= text.charAt(i) == '"' && !escaping;
      escaping = text.charAt(i) == '\\' && !escaping;
    }
  }

  /** Null after an error, which has been reported. */
  @Nullable Filled fill(Location owner) {
    Set<Location> sites = new HashSet<>();
    for (Part part : parts) {
      if (part instanceof Spliced spliced) {
        sites.add(spliced.site());
      }
    }
    if (sites.isEmpty()) {
      return new Filled(Resolved.of(parts).spelt(), new BitSet());
    }
    parts.add(0, new Written(MappedText.generated(HOST)));
    syntax(END);
    Payload body = Filling.fill(context, context.trees(), parts, 0, HurlParser::parse, owner);
    if (body == null) {
      return null;
    }
    MappedText text = body.text().slice(HOST.length(), body.text().length() - END.length());
    BitSet supplied = new BitSet();
    for (MappedText.Segment segment : text.segments()) {
      supplied.set(segment.start(), segment.end(), sites.contains(segment.via()));
    }
    return new Filled(text, supplied);
  }
}
