package dev.proef.core.config;

import dev.proef.core.tags.TagExpression;
import org.jspecify.annotations.Nullable;

/**
 * The {@code [run]} table. Paths are as written, and relative to the directory of the file.
 *
 * @param suite when absent, {@code tests} if that exists
 * @param jobs at least 1; when absent, the number of processors
 */
public record RunSettings(
    @Nullable String suite,
    @Nullable String fragments,
    @Nullable Integer jobs,
    String runsDir,
    int keepRuns,
    @Nullable String setup,
    @Nullable String teardown,
    @Nullable TagExpression exclusiveTags) {}
