Feature: Tasks
  Each session starts with an empty list, so these scenarios can run side by side.

  Background:
    Given the user is signed in

  @smoke
  Scenario: Add a task and finish it
    When a task "Water the tulips" is added
    And the task is finished
    Then the task's status is "done"

  Scenario: Only open tasks are left to do
    Given a task "Bake bread" is added
    And a task "Fix the gate" is added
    And the task is finished
    When the open tasks are listed
    Then the list holds 1 of them

  Scenario: Choose a priority
    When a task "Renew the certificate" is added
      | priority | high |
    And the task is opened
    Then the task's priority is "high"

  Scenario: A deleted task is gone
    Given a task "Oil the bicycle" is added
    When the task is deleted
    Then the task cannot be found

  Rule: A task needs a title and a known priority

    Scenario Outline: A task with <mistake> is refused
      When this task is sent:
        """
        {"title": "<title>", "priority": "<priority>"}
        """
      Then the response status is 422
      And the error is about "<field>"

      Examples:
        | mistake            | title    | priority | field    |
        | no title           |          | low      | title    |
        | a made-up priority | Buy milk | urgent   | priority |
