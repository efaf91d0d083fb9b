package dev.proef.runner.report.html;

import dev.proef.core.event.Check;
import dev.proef.core.event.Labels;
import dev.proef.core.event.Place;
import dev.proef.core.event.PropertyResult;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import dev.proef.core.event.StepResult;
import dev.proef.core.text.Difference;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One scenario's block of the page.
 *
 * @param anchor its element's id
 * @param artifact a relative link to its artifact, if that file exists
 * @param earlierRun the run that it comes from, where a rerun left it out
 */
record HtmlScenario(
    ScenarioResult scenario,
    String anchor,
    @Nullable String artifact,
    @Nullable String earlierRun) {
  /** Below this, a difference is plain to see without marking it. */
  private static final int MARK_FROM = 12;

  void write(Html page, boolean open) {
    page.raw(open ? "<details open" : "<details")
        .raw(" class=\"scenario " + scenario.status().id() + "\" id=\"")
        .text(anchor)
        .raw("\"><summary>");
    status(page, scenario.status());
    page.raw("<span class=name>").leaf("b", scenario.name());
    notes().forEach(note -> page.raw(" ").leaf("span", note, "class", "note"));
    scenario.scenario().tags().forEach(tag -> page.raw(" ").tag(tag));
    page.raw("</span> ").leaf("small", scenario.scenario().place()).raw(" ");
    page.leaf("time", scenario.skipped() ? "" : Html.time(scenario.cost().toMillis()));
    // Where scripts run, a browser keeps a noscript's content as one text, which the script unfolds
    // on demand. That leaves a large run with under a third of its elements.
    page.raw(scenario.failed() ? "</summary>" : "</summary><noscript>");
    if (scenario.failed() && scenario.steps(Status.FAILED).isEmpty()) {
      page.leaf(
          "p", Objects.requireNonNullElse(scenario.faultMessage(), "failed"), "class", "message");
    } else if (scenario.reason() != null) {
      page.leaf("p", "Skipped: " + scenario.reason());
    }
    if (scenario.failed()) {
      counterexample(page);
    }
    page.raw("<ol>");
    scenario.steps().forEach(step -> step(page, step));
    page.raw("</ol>");
    if (scenario.replay() != null) {
      page.raw("<div class=whole>").command("Replay the scenario with hurl", scenario.replay());
      page.raw("</div>");
    }
    if (artifact != null) {
      page.raw("<p>").leaf("a", "Hurl artifact", "href", artifact).raw("</p>");
    }
    page.raw(scenario.failed() ? "</details>\n" : "</noscript></details>\n");
  }

  /** Its name, as a link to this block. */
  void link(Html page) {
    page.leaf("a", scenario.name(), "href", "#" + anchor);
  }

  private void counterexample(Html page) {
    PropertyResult property = scenario.property();
    List<String> lines = new ArrayList<>(scenario.notes());
    if (property != null) {
      lines.add(0, property.summary());
    }
    if (!lines.isEmpty()) {
      page.raw("<div class=whole>");
      page.figure(
          property == null ? "Notes" : "Counterexample", String.join("\n", lines), "response");
      page.command(
          "Run this case again", property == null ? null : property.command().orElse(null));
      page.raw("</div>");
    }
  }

  private List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (!scenario.inSuite()) {
      notes.add(Labels.of(scenario.scenario().phase()));
    }
    if (scenario.faulted()) {
      notes.add(scenario.faultKind());
    }
    if (scenario.excused()) {
      notes.add("in quarantine");
    }
    if (scenario.passedOnRetry()) {
      notes.add("passed on attempt " + scenario.attempts());
    }
    if (scenario.property() != null) {
      notes.add(Labels.count(scenario.property().cases(), "case"));
    }
    if (earlierRun != null) {
      notes.add("from run " + earlierRun);
    }
    return notes;
  }

  private static void status(Html page, Status status) {
    page.raw("<i role=img aria-label=" + status.id() + "></i>");
  }

  private static void step(Html page, StepResult step) {
    page.raw("<li class=" + step.status().id() + ">");
    status(page, step.status());
    page.raw("<span>").text(step.step().title());
    if (step.attempts() > 1) {
      page.raw(" ").leaf("span", step.attempts() + " attempts", "class", "note");
    }
    Place sentence = step.step().sentence();
    page.raw("</span> ")
        .leaf("small", step.status() == Status.FAILED ? sentence : "line " + sentence.line())
        .raw(" ");
    page.leaf("time", step.status() == Status.SKIPPED ? "" : Html.time(step.duration().toMillis()));
    if (step.status() == Status.FAILED || step.status() == Status.WARNED) {
      evidence(page, step);
    } else if (step.detail() != null) {
      page.leaf("p", step.detail());
    }
    step.attemptDetails().forEach(failure -> page.leaf("p", "Earlier attempt: " + failure));
    page.raw("</li>");
  }

  private static void evidence(Html page, StepResult step) {

    page.raw("<div class=evidence>");
    step.failures().forEach(check -> check(page, check));
    if (step.failures().isEmpty() && step.detail() != null) {
      page.leaf("p", step.detail(), "class", "message");
    }
    page.figure("Response", step.response(), "response");
    page.command("Repeat the request", step.curl());
    if (step.step().fragment() != null) {
      page.leaf("p", "Request from " + step.step().fragment());
    }
    page.raw("</div>");
  }

  private static void check(Html page, Check check) {
    Check.Failure failure = Objects.requireNonNull(check.failure());
    page.leaf("p", failure.message(), "class", "message");
    page.figure(
        Objects.toString(check.place(), "Hurl"),
        check.source().isEmpty() ? null : check.source(),
        "source");
    if (failure.expected() != null && failure.actual() != null) {
      page.raw("<div class=sides>");
      side(page, "Expected", failure.expected(), failure.actual());
      side(page, "Actual", failure.actual(), failure.expected());
      page.raw("</div>");
    } else {
      page.figure("Expected", failure.expected(), "expected");
      page.figure("Actual", failure.actual(), "actual");
    }
  }

  /** One side of a comparison, marked between what the two share at their start and end. */
  private static void side(Html page, String caption, String text, String other) {
    Difference side = Difference.of(text, other);
    String kind = caption.toLowerCase(Locale.ROOT);
    if (text.equals(other) || side.before().length() + side.after().length() < MARK_FROM) {
      page.figure(caption, text, kind);
      return;
    }
    page.open("figure", "class", kind).leaf("figcaption", caption);
    String lead = side.isFarIn() ? side.lead() : side.before();
    String folded = side.before().substring(0, side.before().length() - lead.length());
    if (!folded.isEmpty()) {
      page.raw("<details class=same>")
          .leaf(
              "summary", Labels.count(folded.codePointCount(0, folded.length()), "equal character"))
          .raw("<pre>\n")
          .text(folded)
          .raw("</pre></details>");
    }
    page.raw("<pre>\n").text(lead).leaf("mark", side.differing()).text(side.after());
    page.raw("</pre></figure>");
  }
}
