package dev.proef.core.lower;

import dev.proef.core.feature.Cell;
import dev.proef.core.feature.Row;
import dev.proef.core.feature.Step;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.Option;
import dev.proef.core.hurl.Placeholder;
import dev.proef.core.pack.Actor;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.text.Location;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a sentence does: send requests, or add asserts to the request before.
 *
 * @param row the row of the sentence's table that this is for, under {@code table: rows}
 * @param stack from the macro that the sentence calls down to the one with the step, then any
 *     fragment; empty for a plain entry of a .hurl file
 * @param declared the step in its pack; absent for merged asserts and plain entries
 * @param label the resolved {@code name}; for merged asserts, the table row of their request
 * @param optional whether its own failure only warns, which never holds for merged asserts
 * @param skipped whether {@code when} rules it out; for merged asserts, their request's
 * @param binds in name order
 * @param hidden what each secret variable that it reads holds
 * @param fragment {@code file#name}
 * @param sender for merged asserts, nobody, unless they are a part of a login
 */
public record LoweredStep(
    Step sentence,
    @Nullable Row row,
    List<CallFrame> stack,
    @Nullable MacroStep declared,
    Payload payload,
    @Nullable String label,
    boolean optional,
    boolean skipped,
    List<Bind> binds,
    Map<String, HiddenValue> hidden,
    @Nullable String fragment,
    Sender sender) {

  LoweredStep sentBy(Sender who, Map<String, HiddenValue> reads) {
    return copy(sentence, payload, label, binds, reads, who);
  }

  LoweredStep under(Step other) {
    return copy(other, payload, label, binds, hidden, sender);
  }

  /** This step as a part of a login, with other names for its variables. */
  LoweredStep asLoginOf(Actor actor, Map<String, String> names) {
    return copy(
        sentence,
        VariableRenaming.in(payload, names),
        labelled("login", label),
        binds.stream().map(bind -> VariableRenaming.in(bind, names)).toList(),
        hidden,
        new Sender(actor, true, sender.added()));
  }

  LoweredStep with(Payload other) {
    return copy(sentence, other, label, binds, hidden, sender);
  }

  private LoweredStep copy(
      Step at,
      Payload text,
      @Nullable String name,
      List<Bind> bound,
      Map<String, HiddenValue> reads,
      Sender who) {
    return new LoweredStep(
        at, row, stack, declared, text, name, optional, skipped, bound, reads, fragment, who);
  }

  /** Whether this is an {@code expect:} macro's asserts, which have no request of their own. */
  public boolean isExpect() {
    return declared == null && !stack.isEmpty();
  }

  /** Whether it has a request that neither {@code when} nor its own options rule out. */
  public boolean sends() {
    return !isExpect() && !skipped && !payload.tree().entries().get(judgedEntry()).isSkipped();
  }

  /** The index of the entry that takes merged asserts: the last that does not skip itself. */
  public int judgedEntry() {
    List<Entry> entries = payload.tree().entries();
    for (int i = entries.size() - 1; i >= 0; i--) {
      if (!entries.get(i).isSkipped()) {
        return i;
      }
    }
    return entries.size() - 1;
  }

  /**
   * The first of an entry's own options that reads a bind. Hurl takes options line by line, so the
   * binds go before it. Without one they go last, where they can read every option.
   */
  public Optional<Option> firstOptionAfterBinds(Entry entry) {
    for (Option option : binds.isEmpty() ? List.<Option>of() : entry.request().options()) {
      for (Placeholder read : entry.placeholders()) {
        if (option.span().contains(read.span())
            && binds.stream()
                .anyMatch(it -> it.secret() == null && it.name().equals(read.name().text()))) {
          return Optional.of(option);
        }
      }
    }
    return Optional.empty();
  }

  /** The label for reports: the step's {@code name}, after the table row that it is for. */
  public Optional<String> fullLabel() {
    return Optional.ofNullable(row == null ? label : labelled(rowLabel().orElseThrow(), label));
  }

  /** A text, followed by a step's label if it has one. */
  public static String labelled(String text, @Nullable String label) {
    return label == null ? text : text + " › " + label;
  }

  public Optional<String> rowLabel() {
    if (row == null) {
      return Optional.empty();
    }
    String cells = row.cells().stream().map(Cell::text).collect(Collectors.joining(" | "));
    int number =
        Collections.binarySearch(
            sentence.table(), row, Comparator.comparingInt(it -> it.span().start()));
    return Optional.of("row " + number + ": " + cells);
  }

  /** The captures to keep as globals. */
  public List<String> saveAs() {
    return declared == null || sender.login() || declared.saveAs().isEmpty()
        ? List.of()
        : declared.saveAs().rows().stream().map(item -> item.key().text()).toList();
  }

  /** The step in its pack. */
  public Location location() {
    return stack.isEmpty()
        ? sentence.location()
        : stack.get(stack.size() - (fragment == null ? 1 : 2)).location();
  }
}
