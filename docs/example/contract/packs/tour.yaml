macros:
  read:
    match: "{path} is read"
    params: [path]
    steps:
      - hurl: GET ${url:base}${path}

  debug:
    match: the debugging page is tried
    params: [page]
    defaults: { page: debug }
    steps:
      - hurl: GET ${url:base}/${page}

  session:
    match: a session
    steps:
      - hurl: |
          POST ${url:base}/login
          {"user": "${vars:user}", "password": "${secret:password}"}
          HTTP 200
          [Captures]
          token: jsonpath "$.token" redact
  lifeOfATask:
    match: a task is made, deleted and read again
    steps:
      - hurl: |
          POST ${url:base}/tasks
          Authorization: Bearer {{token}}
          {"title": "Sweep the yard"}
          HTTP 201
          [Captures]
          taskId: jsonpath "$.id"

          DELETE ${url:base}/tasks/{{taskId}}
          Authorization: Bearer {{token}}

          GET ${url:base}/tasks/{{taskId}}
          Authorization: Bearer {{token}}
  startExport:
    match: an export is started
    steps:
      - hurl: |
          POST ${url:base}/exports
          Authorization: Bearer {{token}}
  missing:
    match: a missing export and a missing task are tried
    steps:
      - hurl: |
          GET ${url:base}/exports/999
          Authorization: Bearer {{token}}

          PATCH ${url:base}/tasks/999
          Authorization: Bearer {{token}}
          {"status": "done"}
