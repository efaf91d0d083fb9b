package dev.proef.core.oracle;

import dev.proef.core.event.AttemptResult;
import dev.proef.core.event.Exchange;
import dev.proef.core.event.Finding;
import dev.proef.core.event.RunEvent;
import dev.proef.core.openapi.Deployment;
import dev.proef.core.openapi.Operation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Puts the attempts of one run to every oracle. The same attempts in the same order give the same
 * findings, and memory does not grow with their number.
 */
public final class ContractJudge {
  /** The largest body that is judged, which is also the most that a store keeps of one. */
  public static final int MAX_BODY = 1 << 20;

  /** A segment that differs from run to run: a number, or one with part of a UUID, hash or time. */
  private static final Pattern ID =
      Pattern.compile(
          "(?<=/)([0-9]+|[-0-9a-fA-F]{16,}|[^/]*?(?=[a-fA-F]{0,7}[0-9])[0-9a-fA-F]{8}[^/]*)(?=/|$)");

  /** An attempt that has been through the oracles that need no other. */
  public static final class Examined {
    private final RunEvent.AttemptFinished attempt;
    private final List<Reply> replies;

    private Examined(RunEvent.AttemptFinished attempt, List<Reply> replies) {
      this.attempt = attempt;
      this.replies = replies;
    }
  }

  private final Deployment api;
  private final JsonBodies bodies = new JsonBodies();
  private final HeaderSchemas headerSchemas;
  private final BodySchema bodySchema;
  private final TypeChanges typeChanges = new TypeChanges();
  private final ReadAfterDelete readAfterDelete = new ReadAfterDelete();
  private final FindingTally tally;

  public ContractJudge(Deployment api) {
    this.api = api;
    this.tally = new FindingTally(api.contract());
    SchemaValidator validator = new SchemaValidator(api.contract());
    this.headerSchemas = new HeaderSchemas(validator);
    this.bodySchema = new BodySchema(validator);
  }

  /**
   * The costly half of judging a redacted attempt, which any thread may do at any time.
   *
   * @param unmasked its exchanges as they were, so that a credential is held to its schema too. A
   *     store has only the masked ones.
   */
  public Examined examine(RunEvent.AttemptFinished attempt, List<Exchange> unmasked) {
    List<Reply> replies = new ArrayList<>();
    List<Exchange> exchanges = attempt.attempt().exchanges();
    for (int i = 0; i < exchanges.size(); i++) {
      if (exchanges.get(i).response().isPresent()) {
        replies.add(examine(attempt, exchanges.get(i), unmasked.get(i)));
      }
    }
    return new Examined(attempt, replies);
  }

  /**
   * Follows {@link #examine}, one attempt at a time: compares it with earlier ones, and counts it.
   *
   * @param whole gives the redacted attempt to keep as an example of a finding. The one that was
   *     examined needs only its exchanges.
   */
  public List<Finding> conclude(Examined examined, Supplier<AttemptResult> whole) {
    List<Finding> findings = new ArrayList<>();
    for (Reply reply : examined.replies) {
      if (reply.hasJson()) {
        typeChanges.judge(reply);
      }
      if (!reply.subject.equals(FindingTally.ELSEWHERE)) {
        readAfterDelete.judge(reply);
      }
      findings.addAll(reply.findings);
    }
    tally.add(examined.attempt, examined.replies, whole);
    return findings;
  }

  /** What has been concluded so far. */
  public FindingTally tally() {
    return tally;
  }

  private Reply examine(RunEvent.AttemptFinished attempt, Exchange exchange, Exchange unmasked) {
    BiFunction<@Nullable Operation, String, Reply> replyOf =
        (operation, subject) ->
            new Reply(attempt, exchange, unmasked, operation, subject, api.contract().accepted());
    String url = exchange.request().url();
    String firstUrl = attempt.attempt().exchanges().get(0).request().url();
    if (!api.covers(url) || !Deployment.sameHost(url, firstUrl)) {
      Reply reply = replyOf.apply(null, FindingTally.ELSEWHERE);
      reply.cannotJudge("the request went to another address than the API's");
      return reply;
    }
    String method = exchange.request().method();
    List<Operation> uses = api.uses(method, url);
    if (uses.isEmpty()) {
      String path = ID.matcher(Deployment.pathOf(url)).replaceAll("{id}");
      return examine(replyOf.apply(null, Reply.shortened(method + " " + path, 200)));
    }
    // Nothing in the request says which use of its path is meant, so the reply may fit any.
    return uses.stream()
        .map(operation -> examine(replyOf.apply(operation, operation.name())))
        .min(Comparator.comparingInt(Reply::faults))
        .orElseThrow();
  }

  private Reply examine(Reply reply) {
    bodies.parse(reply);
    HeadOracles.serverError(reply);
    if (!reply.hasOperation()) {
      HeadOracles.undocumentedOperation(reply);
    } else if (!reply.isDocumented()) {
      HeadOracles.undocumentedStatus(reply);
    } else {
      HeadOracles.contentType(reply);
      HeadOracles.missingHeaders(reply);
      headerSchemas.judge(reply);
      if (reply.hasJson()) {
        bodySchema.judge(reply, bodies.unmasked(reply));
      }
    }
    return reply;
  }
}
