package dev.proef.core.pack;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.Operand;
import dev.proef.core.hurl.Option;
import dev.proef.core.hurl.OptionKind;
import dev.proef.core.text.Location;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Keeps every wait finite, and every option declared in one place. */
public final class OptionRules {
  public static final long MAX_COUNT = 10_000;
  public static final long MAX_MILLIS = 3_600_000;

  private static final String TOO_LONG =
      " is longer than the limit of one hour (" + MAX_MILLIS + " ms)";

  private OptionRules() {}

  /** The options of an entry that could keep a run from ending. */
  public static List<Diagnostic> unbounded(Entry entry, Function<Span, Location> place) {
    List<Diagnostic> found = new ArrayList<>();
    for (Option option : entry.request().options()) {
      OptionKind kind = option.kind();
      Operand value = option.value();
      if ((kind == OptionKind.RETRY || kind == OptionKind.REPEAT)
          && value instanceof Operand.Int count
          && (count.value().signum() < 0 || count.value().doubleValue() > MAX_COUNT)) {
        found.add(
            Code.RETRY_NOT_FINITE.at(
                place.apply(value.span()),
                "`"
                    + kind.spelling()
                    + "` must be from 0 to "
                    + MAX_COUNT
                    + ", so that the run ends"));
      } else if ((kind == OptionKind.DELAY
              || kind == OptionKind.RETRY_INTERVAL
              || kind == OptionKind.MAX_TIME)
          && value instanceof Operand.Time time
          && time.millis() > MAX_MILLIS) {
        found.add(
            Code.DELAY_UNBOUNDED.at(
                place.apply(value.span()), "`" + kind.spelling() + "`" + TOO_LONG));
      }
    }
    return found;
  }

  static void checkKeys(Macro macro, MacroStep step, List<Diagnostic> found) {
    MacroStep.Retry retry = step.retry();
    if (retry != null && (retry.count().value() == 0 || retry.count().value() > MAX_COUNT)) {
      found.add(
          Code.RETRY_NOT_FINITE.at(
              macro.at(retry.count().span()), "`count` must be from 1 to " + MAX_COUNT));
    }
    if (retry != null && retry.interval().value() > MAX_MILLIS) {
      found.add(
          Code.DELAY_UNBOUNDED.at(macro.at(retry.interval().span()), "`interval_ms`" + TOO_LONG));
    }
    MacroStep.Amount delay = step.delay();
    if (delay != null && delay.value() > MAX_MILLIS) {
      found.add(Code.DELAY_UNBOUNDED.at(macro.at(delay.span()), "`delay`" + TOO_LONG));
    }
  }

  /** Reported in the pack: on the option of an inline block, or on the key beside a {@code ref}. */
  static List<Diagnostic> declaredTwice(
      Macro macro, MacroStep step, Entry entry, Function<Span, Location> place) {
    Map<Span, Diagnostic> byKey = new LinkedHashMap<>();
    for (Option option : entry.request().options()) {
      boolean retries =
          option.kind() == OptionKind.RETRY || option.kind() == OptionKind.RETRY_INTERVAL;
      Span key = null;
      if (retries && step.retry() != null) {
        key = step.retry().key();
      } else if (option.kind() == OptionKind.DELAY && step.delay() != null) {
        key = step.delay().span();
      }
      if (key != null) {
        boolean inline = step.body() instanceof MacroStep.Inline;
        Location raw = place.apply(option.key());
        byKey.putIfAbsent(
            key,
            Code.OPTION_DECLARED_TWICE
                .at(
                    inline ? raw : macro.at(key),
                    "`"
                        + (retries ? "retry" : "delay")
                        + "` is set both on the step and in `[Options]`")
                .withRelated(inline ? macro.at(key) : raw, "also set here")
                .withHelp("keep one of the two"));
      }
    }
    return List.copyOf(byKey.values());
  }
}
