package dev.proef.lsp.ide.completion;

import dev.proef.core.gen.ApiGenerators;
import dev.proef.core.gen.GeneratorKind;
import dev.proef.core.gen.GeneratorOption;
import dev.proef.core.gen.GeneratorSlot;
import dev.proef.core.gen.Generators;
import dev.proef.core.openapi.Operation;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.Node;
import dev.proef.core.yaml.YamlText;
import dev.proef.lsp.ide.cursor.PackCursor;
import dev.proef.lsp.ide.cursor.Tables;
import java.util.ArrayList;
import java.util.List;

/** Completion under a pack's {@code generators}: kinds, their options, and other generators. */
final class GeneratorCompletion {
  private GeneratorCompletion() {}

  /**
   * @param colon what follows an inserted key
   */
  static List<Proposal> at(
      PackCursor cursor, GeneratorSlot slot, Generators generators, Span word, String colon) {
    List<Proposal> proposals = new ArrayList<>();
    if (slot instanceof GeneratorSlot.One) {
      for (GeneratorKind kind : GeneratorKind.values()) {
        if (!cursor.onKey()
            || cursor.siblings().stream().allMatch(key -> GeneratorKind.named(key).isEmpty())) {
          proposals.add(key(cursor, kind.spelling(), kind.help(), word, colon));
        }
      }
      generators.names().stream()
          .filter(name -> !cursor.onKey() || !colon.isEmpty())
          .forEach(
              name ->
                  proposals.add(
                      Proposal.of(name, Proposal.Kind.VARIABLE, word).detailed("generator")));
    } else if (slot instanceof GeneratorSlot.OptionsOf of) {
      of.kind().options().stream()
          .filter(option -> !cursor.onKey() || !cursor.siblings().contains(option.spelling()))
          .forEach(
              option -> proposals.add(key(cursor, option.spelling(), option.help(), word, colon)));
    } else if (slot instanceof GeneratorSlot.ValueOf of
        && of.option().type() == GeneratorOption.Type.FLAG) {
      proposals.addAll(Proposal.values(Proposal.FLAGS, word, ""));
    } else if (slot.equals(new GeneratorSlot.ValueOf(GeneratorOption.OPERATION))) {
      for (Operation it : generators.api().all()) {
        proposals.add(
            value(cursor, it.id().orElse(it.name()), word)
                .detailed(it.id().isPresent() ? it.name() : it.element().text("summary")));
      }
    } else if (slot.equals(new GeneratorSlot.ValueOf(GeneratorOption.PARAMETER))) {
      Tables.text(cursor.innermost(), GeneratorOption.OPERATION.spelling())
          .flatMap(generators.api()::operation)
          .stream()
          .flatMap(operation -> ApiGenerators.parameters(operation).entrySet().stream())
          .forEach(
              it ->
                  proposals.add(
                      value(cursor, it.getKey(), word).detailed("in " + it.getValue().in())));
    }
    return proposals;
  }

  /** A path's braces would end a mapping, so it is quoted unless it is in quotes already. */
  private static Proposal value(PackCursor cursor, String text, Span word) {
    Proposal proposal = Proposal.of(text, Proposal.Kind.VALUE, word);
    return cursor.style() == Node.Style.PLAIN ? proposal.inserting(YamlText.flow(text)) : proposal;
  }

  /** Where a value is being typed, a key comes with its braces. */
  private static Proposal key(PackCursor cursor, String key, String help, Span word, String colon) {
    Proposal proposal = Proposal.of(key, Proposal.Kind.KEY, word).documented(help);
    return cursor.onKey()
        ? proposal.inserting(key + colon)
        : proposal.inserting(Snippet.of("{ " + key + ": ").slot(1, "").text(" }"));
  }
}
