package dev.proef.runner.hurlengine;

import dev.proef.core.engine.AssertResult;
import dev.proef.core.engine.Captured;
import dev.proef.core.engine.Failure;
import java.util.List;
import java.util.Optional;

/** What a response came to; see {@link dev.proef.core.engine.Attempt}. */
record Judgement(List<Captured> captures, List<AssertResult> asserts, Optional<Failure> error) {
  boolean passed() {
    return error.isEmpty() && asserts.stream().allMatch(each -> each.failure().isEmpty());
  }
}
