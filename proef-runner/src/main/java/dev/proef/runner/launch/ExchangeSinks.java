package dev.proef.runner.launch;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.event.RunListener;
import dev.proef.core.event.RunSummary;
import dev.proef.core.event.Verdict;
import dev.proef.core.openapi.Deployment;
import dev.proef.core.oracle.ContractJudge;
import dev.proef.runner.history.Acceptance;
import dev.proef.runner.history.ContractOutcome;
import dev.proef.runner.history.ContractOutcome.Conditions;
import dev.proef.runner.history.RunFiles;
import dev.proef.runner.history.StrictContract;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.project.Version;
import dev.proef.runner.redact.Redactor;
import dev.proef.runner.run.EventQueue;
import dev.proef.runner.run.JudgingListener;
import dev.proef.runner.store.ContractJson;
import dev.proef.runner.store.StoreWriter;
import dev.proef.runner.store.StoredRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a run does with its exchanges: judges them by a contract, keeps them, both or neither. */
final class ExchangeSinks implements AutoCloseable {
  private final Snapshot snapshot;
  private final Path directory;
  private final Redactor redactor;
  private final @Nullable String baseUrl;
  private final @Nullable ContractJudge judge;
  private final @Nullable JudgingListener judging;
  private final @Nullable StoreWriter store;
  private @Nullable ContractOutcome report;

  ExchangeSinks(Snapshot snapshot, Path directory, String runId, Redactor redactor, boolean keep) {
    this.snapshot = snapshot;
    this.directory = directory;
    this.redactor = redactor;
    this.store =
        keep ? new StoreWriter(directory.resolve(RunFiles.STORE), meta(runId, redactor)) : null;
    Deployment api = snapshot.api().orElse(null);
    this.baseUrl =
        api == null || api.baseUrl() == null ? null : asRecorded(api.baseUrl(), redactor);
    this.judge = api == null ? null : new ContractJudge(new Deployment(api.contract(), baseUrl));
    this.judging = judge == null ? null : new JudgingListener(judge);
  }

  Optional<RunListener> listener() {
    return Optional.ofNullable(store);
  }

  @Nullable JudgingListener judging() {
    return judging;
  }

  /**
   * Writes the contract report, and returns the summary as a strict contract leaves it.
   *
   * @param filtered whether only some of the suite was selected
   */
  RunSummary conclude(
      RunSummary summary,
      boolean filtered,
      boolean isShard,
      @Nullable Rerun rerun,
      EventQueue events) {
    if (judge == null || judging == null) {
      return summary;
    }
    boolean strict = snapshot.settings().contract().strict();
    report = ContractOutcome.of(judge.tally(), new Conditions(strict, filtered, null, null));
    if (StrictContract.nothingJudged(report).isPresent()) {

      String first = judging.firstUrl().map(url -> asRecorded(url, redactor)).orElse(null);
      report = ContractOutcome.of(judge.tally(), new Conditions(strict, filtered, baseUrl, first));
    }
    Optional<String> unjudged = StrictContract.nothingJudged(report);
    if (rerun != null) {
      report =
          rerun.withEarlierFindings(report, summary.results(), judge.tally().contract().accepted());
    } else if (!filtered && !isShard && !summary.cancelled()) {
      report = report.ofWholeRun(Acceptance.ranThrough(summary.results()));
    }
    try {
      ContractJson.write(directory, report);
    } catch (IOException e) {
      events.warnOnce(
          ProefException.cannot("write", directory.resolve(RunFiles.CONTRACT), e).getMessage());
    }
    List<Verdict.Reason> reasons = StrictContract.reasons(report, summary.results(), isShard);
    unjudged
        .filter(why -> reasons.stream().noneMatch(it -> it.message().equals(why)))
        .ifPresent(events::warnOnce);
    return summary.with(reasons);
  }

  Optional<ContractOutcome> report() {
    return Optional.ofNullable(report);
  }

  Optional<StoreWriter.Written> written() {
    return store == null ? Optional.empty() : store.written();
  }

  @Override
  public void close() {
    if (store != null) {
      store.close();
    }
  }

  private Map<String, String> meta(String runId, Redactor redactor) {
    Map<String, String> meta = new LinkedHashMap<>();
    meta.put("run_id", runId);
    meta.put("proef", Version.NUMBER);
    snapshot.api().ifPresent(api -> meta.put(StoredRun.OPENAPI, api.contract().file().path()));
    Optional.ofNullable(snapshot.settings().contract().url())
        .ifPresent(key -> meta.put(StoredRun.URL_KEY, key));
    for (String key : snapshot.settings().url().keySet()) {
      snapshot
          .resolve("${url:" + key + "}")
          .ifPresent(url -> meta.put(StoredRun.URL_PREFIX + key, asRecorded(url, redactor)));
    }
    return meta;
  }

  /** An address as the URLs of exchanges have it: masked, and without credentials or query. */
  private static String asRecorded(String url, Redactor redactor) {
    return redactor.mask(url.replaceFirst("//[^/]*@", "//").replaceFirst("(?s)\\?.*", ""));
  }
}
