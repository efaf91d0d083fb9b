package dev.proef.core.emit;

import dev.proef.core.lower.StepVariable;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.template.SavedGlobal;
import dev.proef.core.template.Values;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.ShellWords;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The globals that a scenario reads, as stock hurl is told of them. A run takes them from its
 * state.
 *
 * @param shown for the variables file, as it spells them; empty for one that was unset
 * @param options for the command, since they may be credentials; as words of a POSIX shell
 */
public record ReplayGlobals(SortedMap<String, Optional<String>> shown, List<String> options) {
  static final ReplayGlobals NONE = new ReplayGlobals(new TreeMap<>(), List.of());

  /** No run masks these where they stand. Any text may turn out to be a credential. */
  private static final Pattern HARMLESS = Pattern.compile("true|false|-?\\d{1,13}(\\.\\d+)?|");

  /** What hurl reads from the variables file as just that string. */
  private static final Pattern WORD = Pattern.compile("(?!true$|false$|null$|[-\\de]*+$)[\\w-]++");

  static ReplayGlobals of(ArtifactPlan plan, Values values) {
    if (values.globals().isEmpty() && plan.lowered().globals().isEmpty()) {
      return NONE;
    }
    SortedMap<String, Optional<String>> shown = new TreeMap<>(CodePoints.ORDER);
    for (String name : plan.lowered().globals()) {
      Optional<SavedGlobal> saved = Optional.ofNullable(values.globals().get(name));
      if (saved.filter(SavedGlobal::masked).isEmpty() && !isHidden(name, plan)) {
        shown.put(name, saved.map(it -> quotedIfNeeded(it.text())));
      }
    }
    Set<String> assigned = new HashSet<>();
    List<String> options = new ArrayList<>();
    for (String name : readUnset(plan, assigned)) {
      SavedGlobal saved = values.globals().get(name);
      if (saved == null
          || plan.secrets().containsKey(name)
          || (shown.containsKey(name) && WORD.matcher(saved.text()).matches())) {
        continue;
      }
      HiddenValue hidden = HiddenValue.of(HiddenValue.Source.GLOBAL, name);
      if (saved.isJson()
          && HARMLESS.matcher(saved.text()).matches()
          && !saved.masked()
          && !values.sentAsCredential().test(hidden)) {
        shown.put(name, Optional.of(saved.text().isEmpty() ? "null" : saved.text()));
      } else {
        shown.remove(name);
        // Hurl lets nothing change a secret.
        String option = assigned.contains(name) ? "--variable" : "--secret";
        options.add(ShellWords.join(List.of(option, name + "=")) + HiddenShellWords.of(hidden));
      }
    }
    return new ReplayGlobals(shown, List.copyOf(options));
  }

  /** Whether a replay has a variables file, which also names the secrets. */
  boolean needFileBeside(Map<String, HiddenValue> secrets) {
    return !secrets.isEmpty() || !shown.isEmpty();
  }

  /**
   * The variables that are read before any step sets them.
   *
   * @param assigned gains all that the steps set
   */
  private static SortedSet<String> readUnset(ArtifactPlan plan, Set<String> assigned) {
    SortedSet<String> unset = new TreeSet<>(CodePoints.ORDER);
    for (PlannedStep step : plan.steps()) {
      if (!step.skipped) {
        for (StepVariable read : step.reads()) {
          String bind = read.bind() == null ? null : read.bind().name();
          String name = step.variable(new PlannedStep.Read(bind, read.name()));
          if (!assigned.contains(name)) {
            unset.add(name);
          }
        }
        assigned.addAll(step.assigned());
      }
    }
    return unset;
  }

  private static boolean isHidden(String name, ArtifactPlan plan) {
    return plan.secrets().containsValue(HiddenValue.of(HiddenValue.Source.GLOBAL, name));
  }

  /** Hurl refuses a file in which a value opens a quote and does not close it. */
  private static String quotedIfNeeded(String text) {
    return text.strip().startsWith("\"") ? '"' + text + '"' : text;
  }
}
