generators:
  title:
    text: { min_size: 1, max_size: 80, categories: [L, N, P, S] }

macros:
  addAnyTask:
    match: any task is added
    steps:
      - use: addTask
        with: { title: "${gen:title}" }
    cleanup:
      - use: deleteTask

  hasThatTitle:
    match: the task has the title that was sent
    expect:
      - hurl: jsonpath "$.title" == "${gen:title}"
