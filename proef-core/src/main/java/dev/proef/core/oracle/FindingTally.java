package dev.proef.core.oracle;

import dev.proef.core.event.AttemptResult;
import dev.proef.core.event.Exchange;
import dev.proef.core.event.Finding;
import dev.proef.core.event.RunEvent;
import dev.proef.core.feature.ScenarioKey;
import dev.proef.core.openapi.Contract;
import dev.proef.core.openapi.FindingKey;
import dev.proef.core.openapi.Operation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The exact counts of a judged run, with a few examples. Its size does not depend on the number of
 * requests.
 */
public final class FindingTally {
  /** Examples that are kept of each kind of finding on each operation. */
  public static final int EXAMPLES = 3;

  /** How much of a body an example keeps. */
  public static final int EXAMPLE_BODY = 2048;

  /** How many different undocumented requests are told apart. The rest share one row. */
  static final int MAX_UNDOCUMENTED = 100;

  /** How many different places are kept of a group. */
  public static final int MAX_KEYS = 1_000;

  /** The row of requests that are not the API's. */
  public static final String ELSEWHERE = "(other addresses)";

  static final String OTHERS = "(other undocumented requests)";

  private static final Set<String> ABOUT_THE_STATUS =
      Set.of(
          Finding.Kind.SERVER_ERROR.id(),
          Finding.Kind.UNDOCUMENTED_OPERATION.id(),
          Finding.Kind.UNDOCUMENTED_STATUS.id(),
          Finding.Kind.READABLE_AFTER_DELETE.id());

  /** A finding with the attempt that it came from, whose bodies are cut short. */
  public record Example(Finding finding, RunEvent.AttemptFinished attempt) {}

  /** The findings of one kind on one operation. */
  public static final class Group {
    private final List<Example> examples = new ArrayList<>();
    private final Map<ScenarioKey, Long> scenarios = new LinkedHashMap<>();
    private final NavigableSet<FindingKey> keys = new TreeSet<>();
    private long count;

    /** What would have to be accepted. */
    public NavigableSet<FindingKey> keys() {
      return Collections.unmodifiableNavigableSet(keys);
    }

    public long count() {
      return count;
    }

    /** How many each scenario has, so that a rerun can replace just its own. */
    public Map<ScenarioKey, Long> scenarios() {
      return Collections.unmodifiableMap(scenarios);
    }

    public List<Example> examples() {
      return Collections.unmodifiableList(examples);
    }
  }

  /** What happened to one operation, or to requests that the contract has none for. */
  public static final class Row {
    private final String name;
    private final boolean documented;
    private final SortedMap<String, Long> replies = new TreeMap<>();
    private final Map<String, Long> statuses = new LinkedHashMap<>();
    private final Map<Finding.Kind, Group> findings = new EnumMap<>(Finding.Kind.class);
    private final SortedMap<String, Long> notJudged = new TreeMap<>();

    private Row(String name, boolean documented) {
      this.name = name;
      this.documented = documented;
    }

    public String name() {
      return name;
    }

    public boolean documented() {
      return documented;
    }

    /** By status family, such as {@code 2xx}; empty for an operation that was not reached. */
    public SortedMap<String, Long> replies() {
      return Collections.unmodifiableSortedMap(replies);
    }

    /** The replies under each documented status or range, also if there are none. */
    public Map<String, Long> statuses() {
      return Collections.unmodifiableMap(statuses);
    }

    public Map<Finding.Kind, Group> findings() {
      return Collections.unmodifiableMap(findings);
    }

    /** How many replies went partly or wholly unchecked, by reason. */
    public SortedMap<String, Long> notJudged() {
      return Collections.unmodifiableSortedMap(notJudged);
    }
  }

  private final Contract contract;
  private final Map<String, Row> rows = new LinkedHashMap<>();
  private final SortedMap<String, Long> attempts = new TreeMap<>();
  private final Map<String, List<FindingKey>> entries;
  private final Map<FindingKey, Long> accepted = new HashMap<>();
  private final Set<FindingKey> lookedFor = new HashSet<>();
  private long findings;

  FindingTally(Contract contract) {
    this.contract = contract;
    this.entries =
        contract.accepted().entries().stream()
            .collect(Collectors.groupingBy(FindingKey::operation));
    for (Operation operation : contract.operations()) {
      Row row = new Row(operation.name(), true);
      operation.responses().keySet().forEach(status -> row.statuses.put(status, 0L));
      row.statuses.remove("default");
      rows.put(row.name, row);
    }
  }

  public Contract contract() {
    return contract;
  }

  /** The contract's operations in its order, then the other requests as they came. */
  public Collection<Row> rows() {
    return Collections.unmodifiableCollection(rows.values());
  }

  /** By the status family of their last reply, or {@code none}. */
  public SortedMap<String, Long> attempts() {
    return Collections.unmodifiableSortedMap(attempts);
  }

  public long findings() {
    return findings;
  }

  /** How many replies had what an entry accepts. */
  public long accepted(FindingKey entry) {
    return accepted.getOrDefault(entry, 0L);
  }

  /** Whether some reply was judged in which an entry's finding could have been. */
  public boolean lookedFor(FindingKey entry) {
    return lookedFor.contains(entry);
  }

  /**
   * A status that was wrong is gone once another comes. The rest lie in replies of their status.
   */
  private static boolean couldShow(Reply reply, FindingKey entry) {
    return ABOUT_THE_STATUS.contains(entry.kind())
        || (reply.status() == entry.status() && reply.notJudged().isEmpty());
  }

  void add(RunEvent.AttemptFinished event, List<Reply> replies, Supplier<AttemptResult> whole) {
    List<Exchange> exchanges = event.attempt().exchanges();
    boolean answered = !replies.isEmpty() && replies.size() == exchanges.size();
    attempts.merge(answered ? family(replies.get(replies.size() - 1)) : "none", 1L, Long::sum);
    for (Reply reply : replies) {
      Row row = rowOf(reply);
      row.replies.merge(family(reply), 1L, Long::sum);
      if (row.documented) {
        row.statuses.computeIfPresent(
            reply.operation().responseKey(reply.status()), (key, count) -> count + 1);
      }
      reply.accepted.forEach(entry -> accepted.merge(entry, 1L, Long::sum));
      for (FindingKey entry : entries.getOrDefault(reply.subject, List.of())) {
        if (couldShow(reply, entry)) {
          lookedFor.add(entry);
        }
      }
      reply.notJudged().ifPresent(reason -> row.notJudged.merge(reason, 1L, Long::sum));
      for (Finding finding : reply.findings) {
        Group group = row.findings.computeIfAbsent(finding.kind(), kind -> new Group());
        findings++;
        finding.keys().stream()
            .takeWhile(it -> group.keys.size() < MAX_KEYS)
            .forEach(group.keys::add);
        group.scenarios.merge(event.scenario().key(), 1L, Long::sum);
        if (group.count++ < EXAMPLES) {
          group.examples.add(
              new Example(
                  finding,
                  new RunEvent.AttemptFinished(
                      event.scenario(), event.step(), whole.get().cut(EXAMPLE_BODY))));
        }
      }
    }
  }

  private Row rowOf(Reply reply) {
    Row row = rows.get(reply.subject);
    if (row != null && row.documented == reply.hasOperation()) {
      return row;
    }
    // A request outside the base path can be spelled like an operation.
    String name = row == null ? reply.subject : reply.subject + " (outside the base path)";
    boolean full = rows.size() >= contract.operations().size() + MAX_UNDOCUMENTED;
    return rows.computeIfAbsent(
        full && !rows.containsKey(name) && !name.equals(ELSEWHERE) ? OTHERS : name,
        key -> new Row(key, false));
  }

  private static String family(Reply reply) {
    return reply.status() / 100 + "xx";
  }
}
