Feature: Properties
  This scenario reaches a generated value, so it runs with a hundred different titles.

  Scenario: A task keeps whatever title it is given
    Given the user is signed in
    When any task is added
    Then the task has the title that was sent
