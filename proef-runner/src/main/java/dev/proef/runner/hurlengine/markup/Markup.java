package dev.proef.runner.hurlengine.markup;

import dev.proef.core.engine.Value;
import java.io.IOException;
import java.time.Duration;
import java.util.Iterator;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;
import org.jsoup.parser.Tag;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** A parsed XML or HTML document. Its messages complete "the document …". */
public final class Markup {
  static final int MAX_DEPTH = 256;
  private static final int MAX_PARTS = 500_000;
  private static final int MAX_LENGTH = 16 << 20;
  private static final int MAX_EXPANSIONS = 10_000;
  private static final int MAX_MILLIS = 1_500;

  /** The codes with which the JDK's parser starts its messages, in every locale. */
  private static final String ANY_LIMIT = "JAXP0001";

  private static final String ATTRIBUTE_LIMIT = "JAXP00010002";
  private static final String NAME_LIMIT = "JAXP00010005";
  private static final String DEPTH_LIMIT = "JAXP00010006";

  private final XPaths paths;

  private Markup(Document document) throws MarkupException {
    if (document.getDocumentElement() == null) {
      throw new MarkupException("holds no element");
    }
    this.paths = new XPaths(document);
  }

  public static Markup html(String text) throws MarkupException {
    checkSize(text);
    Document document = builder().newDocument();
    if (!text.isBlank()) {
      Parser parser = Parser.htmlParser().setTrackPosition(true);
      // In Hurl's parser `<div/>` is an empty element, where HTML5 leaves it open.
      parser.tagSet().onNewTag(tag -> tag.set(Tag.SelfClose));
      SoupCopier.html(soup(parser, text), document);
    }
    return new Markup(document);
  }

  public static Markup xml(String text) throws MarkupException {
    checkSize(text);
    String content = text.startsWith("\uFEFF") ? text.substring(1) : text;
    try {
      return new Markup(builder().parse(new InputSource(timed(content))));
    } catch (TimedReader.Overdue e) {
      throw tooSlow();
    } catch (SAXException | IOException e) {
      refuseIfOverLimit(String.valueOf(e.getMessage()));
      // Hurl reads what it can of XML that is not well-formed.
      Document document = builder().newDocument();
      SoupCopier.xml(soup(Parser.xmlParser(), content), document);
      return new Markup(document);
    }
  }

  /** A string, float, boolean or node set. */
  public Value evaluate(String xpath) throws MarkupException {
    return paths.evaluate(xpath);
  }

  static MarkupException tooDeep() {
    return new MarkupException("nests deeper than the limit of " + MAX_DEPTH + " elements");
  }

  private static MarkupException tooMany() {
    return new MarkupException("has more than the limit of " + MAX_PARTS + " tags and attributes");
  }

  /** Counts while it parses: HTML5 copies unclosed tags, so a tree can far outgrow its text. */
  private static Element soup(Parser parser, String text) throws MarkupException {
    try (StreamParser stream = new StreamParser(parser).parse(timed(text), "")) {
      int parts = 0;
      for (Iterator<Element> elements = stream.iterator(); elements.hasNext(); ) {
        parts += 1 + elements.next().attributesSize();
        if (parts > MAX_PARTS) {
          throw tooMany();
        }
      }
      return stream.document();
    } catch (TimedReader.Overdue e) {
      throw tooSlow();
    }
  }

  private static TimedReader timed(String text) {
    return new TimedReader(text, Duration.ofMillis(MAX_MILLIS));
  }

  private static MarkupException tooSlow() {
    return new MarkupException(
        "takes more than the limit of " + MAX_MILLIS + " ms of processor time to parse");
  }

  private static void checkSize(String text) throws MarkupException {
    if (text.length() > MAX_LENGTH) {
      throw new MarkupException("is larger than XPath's limit of " + (MAX_LENGTH >> 20) + " MiB");
    }
    if (text.chars().filter(c -> c == '<' || c == '=').count() > MAX_PARTS) {
      throw tooMany();
    }
  }

  private static void refuseIfOverLimit(String message) throws MarkupException {
    if (message.contains(DEPTH_LIMIT)) {
      throw tooDeep();
    } else if (message.contains(ATTRIBUTE_LIMIT) || message.contains(NAME_LIMIT)) {
      throw new MarkupException(
          "has a tag over the limit of 200 attributes or 1000 characters a name");
    } else if (message.contains(ANY_LIMIT)) {
      throw new MarkupException(
          "has XML entities that expand past the limit of "
              + MAX_EXPANSIONS
              + " uses or "
              + (MAX_LENGTH >> 20)
              + " MiB");
    }
  }

  private static DocumentBuilder builder() {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
      factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
      factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
      factory.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "");
      // The defaults of these limits differ between JDKs.
      factory.setAttribute("jdk.xml.maxElementDepth", MAX_DEPTH);
      factory.setAttribute("jdk.xml.elementAttributeLimit", 200);
      factory.setAttribute("jdk.xml.entityExpansionLimit", MAX_EXPANSIONS);
      factory.setAttribute("jdk.xml.totalEntitySizeLimit", MAX_LENGTH);
      factory.setAttribute("jdk.xml.maxGeneralEntitySizeLimit", MAX_LENGTH);
      DocumentBuilder builder = factory.newDocumentBuilder();
      // Without a handler, the parser prints each error to the console.
      builder.setErrorHandler(new DefaultHandler());
      return builder;
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }
}
