package dev.proef.runner.report.html;

import dev.proef.core.event.Labels;
import dev.proef.core.event.Status;
import dev.proef.core.event.Totals;
import dev.proef.core.event.Verdict;
import dev.proef.core.feature.ScenarioId;
import dev.proef.runner.history.RunRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The head of the page: the verdict with each of its reasons, and the facts of the run.
 *
 * @param gap what the totals lack, when a run that this one reran is gone
 * @param excused the failures in quarantine
 */
record HtmlHeader(
    RunRecord run,
    @Nullable String gap,
    Verdict verdict,
    Totals totals,
    List<HtmlScenario> excused,
    Map<ScenarioId, HtmlScenario> blocks) {
  /** The rest are in the list of failures, just below. */
  private static final int NAMED = 3;

  String headline() {
    List<String> clauses = new ArrayList<>();
    verdict.reasons().stream().map(it -> clause(it.kind())).distinct().forEach(clauses::add);
    if (verdict.passed()) {
      clauses.add(
          totals.passed() == 0
              ? "no scenario passed"
              : Labels.count(totals.passed(), "scenario") + " passed");
    }
    if (!excused.isEmpty()) {
      boolean more = verdict.has(Verdict.Kind.SCENARIOS);
      clauses.add(excused.size() + (more ? " more" : " failed") + " in quarantine");
    }
    return sentence(String.join(" · ", clauses));
  }

  private String clause(Verdict.Kind kind) {
    long gating = totals.failed() - excused.stream().filter(it -> it.scenario().inSuite()).count();
    return switch (kind) {
      case SETUP -> "setup failed";
      case SCENARIOS -> gating + " of " + Labels.count(totals.all(), "scenario") + " failed";
      case TEARDOWN -> "teardown failed";
      case SLA -> "the SLA is breached";
      case CONTRACT -> "the contract check failed";
      case CONNECTION -> "a server sent more answers than it got requests";
      case SELECTION -> "no scenario was selected";
      case REFUSED -> "the run was refused";
      case CANCELLED -> "cancelled";
      case INCOMPLETE -> "incomplete";
      case REPORT -> "a report could not be written";
    };
  }

  private static String sentence(String clause) {
    return clause.isEmpty() ? "" : Character.toUpperCase(clause.charAt(0)) + clause.substring(1);
  }

  private Status status() {
    if (!verdict.passed()) {
      return Status.FAILED;
    }
    return excused.isEmpty() && totals.passed() > 0 ? Status.PASSED : Status.WARNED;
  }

  void write(Html page) {
    page.raw("<header><p class=brand><b>proef</b> ")
        .leaf("code", "run " + run.name())
        .raw("<button id=theme hidden></button></p>")
        .open("h1", "class", status().id())
        .raw("<i></i>")
        .text(headline())
        .raw("</h1>");
    facts(page);
    HtmlOverview.shares(page, totals);
    verdict.reasons().forEach(reason -> reason(page, reason));
    if (gap != null) {
      banner(page, sentence(gap));
    }
    if (!run.unfinished().isEmpty()) {
      banner(
          page,
          run.unfinished().stream()
              .map(Labels::scenario)
              .collect(Collectors.joining(", ", "Started and not finished: ", ".")));
    }
    if (!excused.isEmpty()) {
      banner(page, "A failure in quarantine does not fail the run.");
    }
    page.raw("</header>\n");
  }

  private void facts(Html page) {
    page.raw("<dl>");
    fact(
        page,
        "Result",
        totals.warned() == 0
            ? totals.summary()
            : totals.summary().replace("passed", "passed (" + totals.warned() + " warned)"));
    run.started()
        .map(time -> time.toString().replace('T', ' ').substring(0, 19) + " UTC")
        .ifPresent(time -> fact(page, "Started", time));
    run.timeline().stream()
        .mapToLong(RunRecord.Slot::endMs)
        .max()
        .ifPresent(ms -> fact(page, "Duration", Html.time(ms)));
    fact(page, "Profile", run.head().env());
    fact(page, "Rerun of", run.head().rerunOf());
    run.head().metadata().forEach((name, value) -> fact(page, name, value));
    page.raw("</dl>");
  }

  private static void fact(Html page, String name, @Nullable String value) {
    if (value != null) {
      page.raw("<div>").leaf("dt", name).leaf("dd", value).raw("</div>");
    }
  }

  private void reason(Html page, Verdict.Reason reason) {
    page.raw("<div class=\"banner reason failed\">").leaf("b", sentence(reason.message()));
    List<Verdict.Culprit> culprits = reason.culprits();
    int named = reason.kind().isOfScenarios() ? NAMED : culprits.size();
    for (Verdict.Culprit culprit : culprits.subList(0, Math.min(named, culprits.size()))) {
      page.raw("<p>");
      HtmlScenario block = blocks.get(culprit.scenario());
      if (block == null) {
        page.text(culprit.scenario().name());
      } else {
        block.link(page);
      }
      page.raw(" ").leaf("small", culprit.describe()).raw("</p>");
    }
    if (culprits.size() > named) {
      page.raw("<p>").leaf("a", "and " + (culprits.size() - named) + " more", "href", "#failures");
      page.raw("</p>");
    }
    page.raw("</div>");
  }

  private static void banner(Html page, String text) {
    page.leaf("p", text, "class", "banner warned");
  }
}
