Feature: Exports
  An export is made in the background, so the suite polls for it.

  Scenario: Export the list
    Given the user is signed in
    And a task "Book the ferry" is added
    When an export is requested
    Then the export is ready soon
    And the export holds "Book the ferry"
