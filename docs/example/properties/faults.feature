Feature: Properties that find planted faults
  They all hold for the sample API. `proef demo --plant properties` breaks each.

  Scenario: Any limit is accepted
    When the help is searched with any limit

  Scenario: Any title is kept
    Given the user is signed in
    When a task with any title is added

  Scenario: Any filter is understood
    Given the user is signed in
    When the tasks are listed with any filter

  Scenario: Exports can be started again and again
    Given the user is signed in
    When some exports are started
