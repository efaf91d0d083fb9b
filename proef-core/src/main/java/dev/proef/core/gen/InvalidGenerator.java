package dev.proef.core.gen;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.text.Source;
import dev.proef.core.yaml.Node;
import java.util.Collection;

/** The first mistake in a declaration. */
final class InvalidGenerator extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Diagnostic problem;

  InvalidGenerator(Diagnostic problem) {
    super(problem.message(), null, false, false);
    this.problem = problem;
  }

  static InvalidGenerator at(Source source, Node node, String message) {
    return new InvalidGenerator(
        Code.BAD_GENERATOR.at(source.at(source.firstLineOf(node.span())), message));
  }

  InvalidGenerator suggesting(String written, Collection<String> known) {
    return new InvalidGenerator(problem.suggesting(written, known));
  }

  Diagnostic problem() {
    return problem;
  }
}
