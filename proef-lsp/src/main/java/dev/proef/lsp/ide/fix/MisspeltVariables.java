package dev.proef.lsp.ide.fix;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.diag.Spelling;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlEnvironment;
import dev.proef.core.hurl.VariableAccess;
import dev.proef.core.pack.FragmentCall;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.text.Location;
import dev.proef.core.text.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the variables that a .hurl file reads by mistake. Any name may come from the command line,
 * so one counts only when nothing sets it and something sets a name that is all but the same.
 */
public final class MisspeltVariables {
  /** Below this, one other letter makes another word. */
  private static final int SHORTEST = 5;

  private MisspeltVariables() {}

  public static List<Diagnostic> in(Snapshot snapshot, FragmentFile file) {
    List<Name> reads = new ArrayList<>();
    Set<String> known = new LinkedHashSet<>();
    for (Entry entry : file.tree().entries()) {
      for (VariableAccess access : VariableAccess.in(entry)) {
        if (access.kind().supplies()) {
          known.add(access.name().text());
        } else if (access.kind() == VariableAccess.Kind.PLACEHOLDER) {
          reads.add(access.name());
        }
      }
    }
    reads.removeIf(read -> known.contains(read.text()));
    if (reads.isEmpty()) {
      return List.of();
    }
    FragmentCall.into(file.id(), snapshot.packs(snapshot.usersOf(file.id())), snapshot.fragments())
        .forEach(call -> call.binds().forEach(key -> known.add(key.name())));
    known.addAll(HurlEnvironment.names(snapshot.inputs().environment()).keySet());
    known.addAll(snapshot.capturedNames());
    known.addAll(snapshot.values().globals().keySet());
    Map<String, Optional<String>> meant = new HashMap<>();
    List<Diagnostic> found = new ArrayList<>();
    for (Name read : reads) {
      Location at = file.source().at(read.span());
      meant
          .computeIfAbsent(read.text(), name -> meant(name, known))
          .map(
              name ->
                  Code.UNSUPPLIED_VARIABLE
                      .at(at, "nothing sets `" + read.text() + "`" + Spelling.didYouMean(name))
                      .withFix(Fix.replace(at, name)))
          .ifPresent(found::add);
    }
    return found;
  }

  private static Optional<String> meant(String written, Set<String> known) {
    if (known.contains(written)) {
      return Optional.empty();
    }
    String folded = folded(written);
    return known.stream().filter(name -> isSlip(folded, folded(name))).findFirst();
  }

  /** {@code user2} beside {@code user1} is another variable. */
  private static boolean isSlip(String written, String name) {
    if (written.equals(name)) {
      return true;
    }
    return written.length() >= SHORTEST
        && (Spelling.distance(written, name, 1) == 1 || swapsNeighbours(written, name))
        && !written.replaceAll("\\d", "").equals(name.replaceAll("\\d", ""));
  }

  private static boolean swapsNeighbours(String written, String name) {
    int at = 0;
    while (at < written.length() - 2
        && at < name.length()
        && written.charAt(at) == name.charAt(at)) {
      at++;
    }
    return written.length() == name.length()
        && written.charAt(at) == name.charAt(at + 1)
        && written.charAt(at + 1) == name.charAt(at)
        && written.endsWith(name.substring(at + 2));
  }

  private static String folded(String name) {
    return name.replace("_", "").replace("-", "").toLowerCase(Locale.ROOT);
  }
}
