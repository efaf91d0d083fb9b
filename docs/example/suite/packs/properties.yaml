generators:
  title:
    text: { min_size: 1, max_size: 80, categories: [L, N, P, S] }

macros:
  addAnyTask:
    match: a task with any title is added
    steps:
      - use: addTask
        with: { title: "${gen:title}" }
    cleanup:
      - use: deleteTask

  hasThatTitle:
    match: the task has that title
    expect:
      - hurl: jsonpath "$.title" == "${gen:title}"
