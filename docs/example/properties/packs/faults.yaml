generators:
  limit:
    integers: { min_value: 0, max_value: 1000000 }
  title:
    text: { min_size: 1, max_size: 80, categories: [L, N, P, S] }
  filter:
    from_lark: { file: ../filter.lark }

macros:
  signIn:
    match: the user is signed in
    steps:
      - hurl: |
          POST ${url:base}/login
          {"user": "${vars:user}", "password": "${secret:password}"}
          HTTP 200
          [Captures]
          token: jsonpath "$.token" redact
  searchWithAnyLimit:
    match: the help is searched with any limit
    steps:
      - hurl: |
          GET ${url:base}/search?q=task&limit=${gen:limit}
          HTTP 200
  addAnyTask:
    match: a task with any title is added
    steps:
      - hurl: |
          POST ${url:base}/tasks
          Authorization: Bearer {{token}}
          {"title": "${gen:title}"}
          HTTP 201
          [Asserts]
          jsonpath "$.title" == "${gen:title}"
  listWithAnyFilter:
    match: the tasks are listed with any filter
    steps:
      - hurl: |
          GET ${url:base}/tasks?filter=${gen:filter}
          Authorization: Bearer {{token}}
          HTTP 200
  startExports:
    match: some exports are started
    steps:
      - repeat:
          max: 10
          steps:
            - note: an export is started
            - hurl: |
                POST ${url:base}/exports
                Authorization: Bearer {{token}}
                HTTP 202
