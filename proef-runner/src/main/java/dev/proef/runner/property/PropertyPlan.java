package dev.proef.runner.property;

import java.time.Duration;
import java.util.Optional;

/**
 * How the properties of one run are searched.
 *
 * @param shrinkRequests after this many, shrinking starts no further case
 * @param reproduce the only case to run of the scenario that it names
 */
public record PropertyPlan(
    int cases,
    int shrinkRequests,
    Duration shrinkTime,
    Optional<Token> reproduce,
    LastFailures failures) {}
