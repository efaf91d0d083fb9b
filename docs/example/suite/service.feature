@public
Feature: The service
  What anyone may ask without signing in.

  @smoke
  Scenario: The service is up
    When the service is asked how it is
    Then the value at "$.uptime" is a number

  Scenario Outline: Help on <topic>
    When the help is searched for "<topic>"
    Then the first article is "<article>"

    Examples:
      | topic    | article           |
      | export   | Export your tasks |
      | priority | Choose a priority |
      | sign in  | Sign in and out   |

  Scenario: Tasks are private
    When a stranger asks for the tasks
    Then the response status is 401
