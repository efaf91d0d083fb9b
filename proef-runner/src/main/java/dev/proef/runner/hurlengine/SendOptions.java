package dev.proef.runner.hurlengine;

import dev.proef.core.engine.Value;
import dev.proef.core.engine.World;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.Operand;
import dev.proef.core.hurl.Option;
import dev.proef.core.hurl.Placeholder;
import dev.proef.core.text.Span;
import dev.proef.runner.hurlengine.call.EntryException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options that decide whether, when and how often an entry is sent.
 *
 * @param output where the body is saved
 * @param compressed whether it is decompressed for that
 * @param outputOnFailure whether it is saved after a failed assert too
 * @param pathsGiveLists whether {@code jsonpath} gives a list however many matches it has
 */
record SendOptions(
    boolean skip,
    long rounds,
    long retries,
    Duration delay,
    Duration interval,
    SendOptions.@Nullable Output output,
    boolean compressed,
    boolean outputOnFailure,
    boolean pathsGiveLists) {
  record Output(String file, Span span) {}

  /** Reads options from top to bottom, and sets their variables on the way. The last one wins. */
  static SendOptions read(List<Option> options, Templates templates, World world) {
    boolean skip = false;
    boolean compressed = false;
    boolean outputOnFailure = false;
    boolean pathsGiveLists = false;
    long rounds = 1;
    long retries = 0;
    Duration delay = Duration.ZERO;
    Duration interval = Duration.ofSeconds(1);
    Output output = null;
    for (Option option : options) {
      Operand value = option.value();
      switch (option.kind()) {
        case SKIP -> skip = templates.bool(value);
        case COMPRESSED -> compressed = templates.bool(value);
        case FAIL_WITH_BODY -> outputOnFailure = templates.bool(value);
        case NO_JSONPATH_COERCION -> pathsGiveLists = templates.bool(value);
        case REPEAT -> rounds = count(value, templates);
        case RETRY -> retries = count(value, templates);
        case DELAY -> delay = templates.duration(value);
        case RETRY_INTERVAL -> interval = templates.duration(value);
        case OUTPUT -> {
          // `-` is Hurl's console. Here every response is in the run's record anyway.
          String file = templates.text((HurlString) value);
          output = file.equals("-") ? null : new Output(file, value.span());
        }
        case VARIABLE -> {
          Operand.Definition definition = (Operand.Definition) value;
          world.put(definition.name().text(), defined(definition.value(), templates));
        }
        case VERBOSE, VERY_VERBOSE -> templates.bool(value);
        default -> {
          // The request reads it later, but it may only use variables that are set by now.
          if (value instanceof Placeholder || value instanceof HurlString) {
            templates.value(value);
          }
        }
      }
    }
    return new SendOptions(
        skip,
        rounds,
        retries,
        delay,
        interval,
        output,
        compressed,
        outputOnFailure,
        pathsGiveLists);
  }

  private static Value defined(Operand value, Templates templates) {
    return value instanceof Placeholder placeholder
        ? Value.of(templates.written(placeholder))
        : templates.value(value);
  }

  private static long count(Operand value, Templates templates) {
    long count = templates.integer(value);
    if (count < -1) {
      throw EntryException.user(value.span(), "a count must be 0 or more, or -1 for no end");
    }
    return count == -1 ? Long.MAX_VALUE : count;
  }
}
