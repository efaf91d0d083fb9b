Feature: A tour of the API
  These scenarios assert next to nothing, and leave the judging to openapi.yaml.
  `proef demo --plant all` runs them against an API with one fault of each kind.

  Scenario: The public side
    When "/health" is read
    And "/version" is read
    And "/version" is read
    And "/search" is read
    Then the debugging page is tried

  Scenario: A task from start to end
    Given a session
    When a task is made, deleted and read again

  Scenario: Exports, and things that are not there
    Given a session
    When an export is started
    And a missing export and a missing task are tried
