package dev.proef.runner.hurlengine.markup;

import java.util.Locale;
import java.util.Set;
import javax.xml.XMLConstants;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.w3c.dom.Document;
import org.w3c.dom.Node;

/**
 * Copies a jsoup tree into a DOM with the shape that Hurl sees. Hurl's HTML parser is older than
 * HTML5: it implies fewer elements, lowers every name, and knows no namespaces.
 */
final class SoupCopier {
  private static final Set<String> NEVER_IMPLIED = Set.of("tbody", "tr", "colgroup");
  private static final Set<String> IMPLIED_BY_CONTENT = Set.of("head", "body", "p");
  private static final Set<String> BOOLEAN_ATTRIBUTES =
      Set.of(
          "checked",
          "compact",
          "declare",
          "defer",
          "disabled",
          "ismap",
          "multiple",
          "nohref",
          "noresize",
          "noshade",
          "nowrap",
          "readonly",
          "selected");

  private final Document document;
  private final boolean html;

  private SoupCopier(Document document, boolean html) {
    this.document = document;
    this.html = html;
  }

  static void html(Element soup, Document into) throws MarkupException {
    new SoupCopier(into, true).copyRoot(soup);
  }

  static void xml(Element soup, Document into) throws MarkupException {
    new SoupCopier(into, false).copyRoot(soup);
  }

  private void copyRoot(Element soup) throws MarkupException {
    document.setStrictErrorChecking(false);
    Element root = soup.firstElementChild();
    if (root != null) {
      copy(root, document, 1);
    }
  }

  private void copy(Element element, Node parent, int depth) throws MarkupException {
    if (depth > Markup.MAX_DEPTH) {
      throw Markup.tooDeep();
    }
    Node target = isOnlyImplied(element) ? parent : parent.appendChild(element(element));
    for (org.jsoup.nodes.Node child : element.childNodes()) {
      if (child instanceof Element inner) {
        copy(inner, target, depth + 1);
      } else if (child instanceof TextNode text) {
        target.appendChild(document.createTextNode(text.getWholeText()));
      } else if (child instanceof DataNode data) {
        target.appendChild(document.createTextNode(data.getWholeData()));
      } else if (child instanceof Comment comment) {
        target.appendChild(document.createComment(comment.getData()));
      }
    }
  }

  private boolean isOnlyImplied(Element element) {
    return html
        && element.sourceRange().isImplicit()
        && (NEVER_IMPLIED.contains(element.normalName())
            || (IMPLIED_BY_CONTENT.contains(element.normalName()) && element.childNodeSize() == 0));
  }

  private Node element(Element element) {
    org.w3c.dom.Element copy = html ? htmlElement(element) : xmlElement(element);
    for (Attribute attribute : element.attributes()) {
      String name = html ? attribute.getKey().toLowerCase(Locale.ROOT) : attribute.getKey();
      if (!name.equals("xmlns") && !name.startsWith("xmlns:")) {
        boolean bare = !attribute.hasDeclaredValue() && BOOLEAN_ATTRIBUTES.contains(name);
        copy.setAttribute(name, bare ? name : attribute.getValue());
        if (html && name.equals("id")) {
          copy.setIdAttribute(name, true);
        }
      } else if (!html) {
        copy.setAttributeNS(XMLConstants.XMLNS_ATTRIBUTE_NS_URI, name, attribute.getValue());
      }
    }
    return copy;
  }

  private org.w3c.dom.Element htmlElement(Element element) {
    String name = element.normalName();
    return document.createElement(name.substring(name.indexOf(':') + 1));
  }

  private org.w3c.dom.Element xmlElement(Element element) {
    String namespace = element.tag().namespace();
    return namespace.equals(XMLConstants.XML_NS_URI)
        ? document.createElement(element.tagName())
        : document.createElementNS(namespace, element.tagName());
  }
}
