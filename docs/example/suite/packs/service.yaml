macros:
  health:
    match: the service is asked how it is
    steps:
      - hurl: |
          GET ${url:base}/health
          HTTP 200
          [Asserts]
          jsonpath "$.status" == "ok"
  # The request is the fragment of this name in hurl/help.hurl.
  searchHelp:
    match: the help is searched for {topic}
    params: [topic]
    description: Searches the help articles.
    steps:
      - ref: help.search
        bind:
          base: ${url:base}
          term: ${topic}

  firstArticle:
    match: the first article is {title}
    params: [title]
    expect:
      - hurl: jsonpath "$.articles[0]" == "${title}"

  signIn:
    match: the user is signed in
    description: Signs in, and keeps the token for the steps that follow.
    steps:
      - hurl: |
          POST ${url:base}/login
          {"user": "${vars:user}", "password": "${secret:password}"}
          HTTP 200
          [Captures]
          token: jsonpath "$.token" redact
  # No status is expected here: the next sentence judges the reply.
  strangerLists:
    match: a stranger asks for the tasks
    steps:
      - hurl: |
          GET ${url:base}/tasks
