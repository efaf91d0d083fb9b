# Every fragment that this pack refers to gets these.
bind:
  base: ${url:base}

macros:
  addTask:
    match: a task {title} is added
    params: [title, priority]
    defaults: { priority: normal }
    description: Adds a task. The steps that follow call it "the task".
    steps:
      - hurl: |
          POST ${url:base}/tasks
          Authorization: Bearer {{token}}
          {"title": "${title}", "priority": "${priority}"}
          HTTP 201
          [Captures]
          taskId: jsonpath "$.id"
  # The body is the step's docstring.
  sendTask:
    match: "this task is sent:"
    params: [docstring]
    steps:
      - hurl: |
          POST ${url:base}/tasks
          Authorization: Bearer {{token}}
          ${docstring}
  # The `tasks.…` fragments are in hurl/tasks.hurl.
  openTask:
    match: the task is opened
    steps:
      - ref: tasks.get

  finishTask:
    match: the task is finished
    steps:
      - ref: tasks.finish
      - use: openTask

  deleteTask:
    match: the task is deleted
    steps:
      - ref: tasks.delete

  taskIsGone:
    match: the task cannot be found
    steps:
      - hurl: |
          GET ${url:base}/tasks/{{taskId}}
          Authorization: Bearer {{token}}
          HTTP 404
  # A step's own `bind` adds to the pack's.
  listTasks:
    match: the {status} tasks are listed
    params: [status]
    steps:
      - ref: tasks.list
        bind: { status: "${status}" }

  listLength:
    match: the list holds {count} of them
    params: [count]
    expect:
      - hurl: jsonpath "$.tasks" count == ${count}

  taskField:
    match: the task's {field} is {value}
    params: [field, value]
    expect:
      - hurl: jsonpath "$.${field}" == "${value}"

  errorField:
    match: the error is about {field}
    params: [field]
    expect:
      - hurl: jsonpath "$.field" == "${field}"
