package dev.proef.runner.run;

import dev.proef.core.emit.Artifact;
import dev.proef.core.engine.Attempt;
import dev.proef.core.engine.Captured;
import dev.proef.core.engine.Failure;
import dev.proef.core.engine.World;
import dev.proef.core.event.Exchange;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.KeyValue;
import dev.proef.core.hurl.Operand;
import dev.proef.core.hurl.Placeholder;
import dev.proef.core.lower.ReplayGuards;
import dev.proef.core.lower.SavedReads;
import dev.proef.core.lower.Sender;
import dev.proef.core.match.ValueMatch;
import dev.proef.core.text.Source;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What a scenario did that stock hurl cannot do. An added header that it would send too far becomes
 * a comment in the artifact that a run leaves, and the command that replays it names what it lacks.
 */
final class ReplayGaps {
  private final Artifact artifact;

  /** What to put before the header at each offset. */
  private final SortedMap<Integer, String> comments = new TreeMap<>();

  private final Set<String> gaps = new LinkedHashSet<>();

  /** The actors who got cookies other than from their login. */
  private final Set<String> gainedCookies = new HashSet<>();

  private String lastSender = "";

  ReplayGaps(Artifact artifact) {
    this.artifact = artifact;
  }

  /** Told of the last attempt of each entry, with the entry's index in its step. */
  void note(Entry entry, int index, Sender sender, Attempt attempt, World world) {
    List<Exchange> hops = attempt.exchanges();
    List<KeyValue> added = sender.addedOf(entry.request(), index);
    for (int i = 0; i < added.size() && !hops.isEmpty(); i++) {
      KeyValue header = added.get(i);
      String name = header.key().constant().orElse("");
      if (!sender.addedTo(index).get(i).covers(hops.get(0).request().url(), world::text)) {
        comments.put(header.key().span().start(), "# not sent to this address: ");
      } else if (ReplayGuards.isForwarded(header, entry.request())
          && hops.stream().anyMatch(it -> it.request().headers().values(name).isEmpty())) {
        comments.put(header.key().span().start(), "# would follow the redirect: ");
        gaps.add("a header that would follow a redirect elsewhere");
      }
    }
    noteCookies(sender, hops);
    for (Failure failure : attempt.failures()) {
      if (failure.message().contains(ValueMatch.SAME_FLOAT)) {
        gaps.add("a difference past the digits of a 64-bit float");
      }
    }
    for (Captured capture : attempt.captures()) {
      if (SavedReads.isJson(capture.name())
          && capture.value().rendered().orElse("").matches("(?s)[\\[{].*")) {
        gaps.add("a saved list or object in a body");
      }
    }
    if (entry.request().body() instanceof Operand.Json json
        && json.source().parts().stream().anyMatch(it -> isSavedString(it, world))) {
      gaps.add("a saved string in a body that reads a bind or a variable option");
    }
  }

  private static boolean isSavedString(HurlString.Part part, World world) {
    return part instanceof Placeholder it
        && SavedReads.isJson(it.name().text())
        && world.text(it.name().text()).orElse("").startsWith("\"");
  }

  private void noteCookies(Sender sender, List<Exchange> hops) {
    if (!sender.name().equals(lastSender) && gainedCookies.contains(sender.name())) {
      gaps.add("cookies from before a change of actor");
    }
    lastSender = sender.name();
    for (Exchange hop : sender.login() ? List.<Exchange>of() : hops) {
      if (hop.response().filter(it -> !it.headers().values("Set-Cookie").isEmpty()).isPresent()) {
        gainedCookies.add(lastSender);
      }
    }
  }

  /** In words. */
  List<String> all() {
    return List.copyOf(gaps);
  }

  boolean changesArtifact() {
    return !comments.isEmpty();
  }

  /**
   * @param hurl the artifact's text as it is written, whose masking keeps the lines
   */
  String commentedOut(String hurl) {
    Source own = new Source(artifact.id().file(), artifact.hurl().text());
    Source written = new Source(own.id(), hurl);
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Map.Entry<Integer, String> comment : comments.entrySet()) {
      int start = written.lineSpan(own.line(comment.getKey())).start();
      text.append(hurl, copied, start).append(comment.getValue());
      copied = start;
    }
    return text.append(hurl, copied, hurl.length()).toString();
  }
}
