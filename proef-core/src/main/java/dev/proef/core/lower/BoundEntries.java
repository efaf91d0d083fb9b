package dev.proef.core.lower;

import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.Step;
import dev.proef.core.gen.Choices;
import dev.proef.core.pack.Table;
import dev.proef.core.template.Filler;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.template.Resolved;
import dev.proef.core.template.Scope;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Writes bound values into entries that are sent outside any scenario, as a scenario would. */
public final class BoundEntries {
  /** One {@code bind:} key, resolved. */
  public record Given(Table.Item row, Location key, Filler value) {}

  private static final Filler NO_VALUE = Resolved.of(List.of()).asValue();

  private final LoweringContext context;
  private final Set<String> variables;
  private final SortedMap<String, HiddenValue> hidden = new TreeMap<>();

  /**
   * @param variables those of the entries' file, which a hidden value must not be taken for
   */
  public BoundEntries(
      Scenario requests,
      LoweringInputs inputs,
      LoweringDiagnostics findings,
      Set<String> variables) {
    context =
        new LoweringContext(
            requests,
            inputs,
            findings,
            Choices.ofCase("", 0),
            "",
            new HiddenVariables(new HashSet<>()),
            false);
    this.variables = variables;
  }

  /**
   * The entry, with a value in place of each placeholder that would not send it rightly. After an
   * error, which has been reported, it is as it was.
   *
   * @param binds in name order
   */
  public MappedText write(Step request, MappedText entry, Collection<Given> binds) {
    List<BoundValue> bound =
        binds.stream()
            .filter(it -> !encodesCapture(it.value))
            .map(it -> new BoundValue(it.row, it.key, Scope.EMPTY, it.value, null))
            .toList();
    if (bound.isEmpty()) {
      return entry;
    }
    context.enter(request);
    variables.forEach(name -> context.reads().meet(name, NO_VALUE));
    Location owner = request.location();
    FragmentFilling.Filled filled =
        FragmentFilling.fill(context, context.inputs().vocabulary().catalog(), entry, bound, owner);
    Payload payload = filled == null ? null : filled.payload();
    hidden.putAll(context.reads().endStep(payload, List.of()));
    if (payload == null || !context.parses(payload, owner)) {
      return entry;
    }
    MappedText text = ImpliedType.addTo(payload).text();
    return text.slice(0, text.length() - 1);
  }

  /** What each secret variable that the written entries read holds. */
  public SortedMap<String, HiddenValue> hidden() {
    return hidden;
  }

  /** A scenario encodes it where it is captured. Here the variable comes encoded. */
  private static boolean encodesCapture(Filler value) {
    return Resolved.has(value, it -> it instanceof Filler.Wrapped && !Pieces.reads(it).isEmpty());
  }
}
