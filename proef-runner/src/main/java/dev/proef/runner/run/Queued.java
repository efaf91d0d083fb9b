package dev.proef.runner.run;

import dev.proef.core.event.ScenarioInfo;
import dev.proef.core.feature.Scenario;
import org.jspecify.annotations.Nullable;

/**
 * A scenario that is due to run.
 *
 * @param skip the tag that parks it
 * @param exclusive whether it must run alone
 */
public record Queued(
    Scenario scenario, ScenarioInfo info, @Nullable String skip, boolean exclusive) {}
