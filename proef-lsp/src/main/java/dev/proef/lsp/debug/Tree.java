package dev.proef.lsp.debug;

import dev.proef.runner.project.ProefException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.lsp4j.debug.EvaluateResponse;
import org.eclipse.lsp4j.debug.Variable;
import org.eclipse.lsp4j.debug.VariablesArguments;
import org.eclipse.lsp4j.debug.VariablesArgumentsFilter;

/** Numbers the nodes that can be opened during one pause. Only the editor's requests use it. */
final class Tree {
  /** What stands beside a node that can be opened. */
  private static final int PREVIEW = 200;

  private static final int LONGEST = 10_000;

  private final List<Node> opened = new ArrayList<>();

  /** The reference to a node's children; 0 when it has none. */
  int reference(Node node) {
    if (node.children() == null) {
      return 0;
    }
    opened.add(node);
    return opened.size();
  }

  Variable[] children(VariablesArguments request) {
    int reference = request.getVariablesReference();
    if (reference < 1 || reference > opened.size()) {
      throw ProefException.user("these variables belong to an earlier pause");
    }
    Node node = opened.get(reference - 1);
    if (request.getFilter()
        == (node.items() > 0 ? VariablesArgumentsFilter.NAMED : VariablesArgumentsFilter.INDEXED)) {
      return new Variable[0];
    }
    List<Node> all = Objects.requireNonNull(node.children()).get();
    int start =
        Math.min(Math.max(Objects.requireNonNullElse(request.getStart(), 0), 0), all.size());
    int count = Objects.requireNonNullElse(request.getCount(), 0);
    int end = count <= 0 ? all.size() : start + Math.min(count, all.size() - start);
    return all.subList(start, end).stream().map(this::variable).toArray(Variable[]::new);
  }

  /**
   * @param whole whether the text is wanted however long it is
   */
  EvaluateResponse result(Node node, boolean whole) {
    EvaluateResponse response = new EvaluateResponse();
    response.setResult(whole ? node.text() : shortened(node));
    response.setType(node.type());
    response.setVariablesReference(reference(node));
    response.setIndexedVariables(node.items() > 0 ? node.items() : null);
    return response;
  }

  private Variable variable(Node node) {
    Variable variable = new Variable();
    variable.setName(node.name());
    variable.setValue(shortened(node));
    variable.setType(node.type());
    variable.setEvaluateName(node.expression());
    variable.setVariablesReference(reference(node));
    variable.setIndexedVariables(node.items() > 0 ? node.items() : null);
    return variable;
  }

  private static String shortened(Node node) {
    String text = node.text();
    int limit = node.children() == null ? LONGEST : PREVIEW;
    if (text.length() <= limit) {
      return text;
    }
    return text.substring(0, Character.isLowSurrogate(text.charAt(limit)) ? limit - 1 : limit)
        + "…";
  }
}
