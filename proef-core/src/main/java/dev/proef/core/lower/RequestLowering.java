package dev.proef.core.lower;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.OptionRules;
import dev.proef.core.pack.SharedTrees;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.template.Resolved;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lowers one step that sends requests, from its own Hurl or from a fragment. */
final class RequestLowering {
  private final LoweringContext context;
  private final Binds binds;

  RequestLowering(LoweringContext context, Binds binds) {
    this.context = context;
    this.binds = binds;
  }

  /**
   * The lowered step; null after an error, which has been reported.
   *
   * @param stack which gains the fragment, if there is one
   * @param scope what the step's pack and macro bind
   * @param captured what the steps before it capture
   */
  @Nullable LoweredStep lower(
      MacroRun call,
      MacroStep step,
      List<CallFrame> stack,
      Optional<List<BoundValue>> scope,
      Set<String> captured) {
    Location owner = call.macro().at(step.anchor());
    int firstFake = context.resolver().fakesDrawn();
    Payload payload = null;
    SharedTrees trees = call.catalog().trees();
    List<Bind> bound = List.of();
    String qualified = null;
    if (step.body() instanceof MacroStep.Inline inline) {
      Resolved text =
          context.resolve(inline.hurl(), Payload::withLastBreak, call.arguments(), owner);
      payload =
          text == null
              ? null
              : Filling.fill(context, trees, text.parts(), 0, HurlParser::parse, owner);
    } else if (step.body() instanceof MacroStep.Ref ref) {
      Fragment fragment = call.catalog().fragments().find(ref.target()).orElseThrow();
      Optional<List<BoundValue>> resolved =
          binds
              .over(scope, step.bind(), call.macro().file(), call.arguments())
              .flatMap(binds::current);
      if (resolved.isPresent()) {
        binds.check(owner, fragment, ref.requestOnly(), resolved.get(), captured);
        FragmentFilling.Filled filled =
            FragmentFilling.fill(
                context, call.catalog(), fragment.text(ref.requestOnly()), resolved.get(), owner);
        if (filled != null) {
          payload = filled.payload();
          bound = filled.binds();
        }
      }
      qualified = fragment.qualifiedName();
      Span line = fragment.source().firstLineOf(fragment.entry().span());
      stack.add(
          new CallFrame(
              CallFrame.Kind.FRAGMENT,
              fragment.name().text(),
              fragment.source().at(line),
              Map.of()));
    }
    if (payload != null && payload.tree().ok()) {
      payload = JsonBodyText.ofRequests(payload, context.reads());
    }
    MappedText when = null;
    Resolved guard =
        step.when() == null ? null : context.resolve(step.when(), call.arguments(), owner);
    if (guard != null) {
      Payload skipping = payload == null ? null : WhenGuard.asOption(context, guard, payload);
      if (skipping == null) {
        when = context.spell(guard, Objects.requireNonNull(step.when()).location().orElse(owner));
      } else {
        payload = skipping;
      }
    }
    String label =
        step.name() == null
            ? null
            : context
                .resolver()
                .resolveLabel(step.name(), call.arguments(), owner, firstFake)
                .map(context::shown)
                .map(MappedText::text)
                .orElse(null);
    Map<String, HiddenValue> hidden = context.reads().endStep(payload, bound);
    if (payload == null || !context.parses(payload, owner) || !isBounded(payload, owner)) {
      return null;
    }
    return new LoweredStep(
        context.sentence(),
        call.row(),
        stack,
        step,
        payload,
        label,
        step.optional(),
        when != null && WhenGuard.skips(context, Objects.requireNonNull(step.when()), when, owner),
        bound,
        hidden,
        qualified,
        Sender.NOBODY);
  }

  /** Whether resolved text still holds a request, and only finite waits. */
  private boolean isBounded(Payload payload, Location owner) {
    boolean sound = !payload.tree().entries().isEmpty();
    if (!sound) {
      context.reportSpliced(
          payload.text(),
          new Span(0, payload.text().length()),
          owner,
          location -> Code.INVALID_ARTIFACT.at(location, "this leaves the step without a request"));
    }
    for (Entry entry : payload.tree().entries()) {
      for (Diagnostic problem :
          OptionRules.unbounded(entry, span -> payload.text().locate(span).orElse(owner))) {
        context.report(problem.withRelated(owner, "in this step"));
        sound = false;
      }
    }
    return sound;
  }
}
