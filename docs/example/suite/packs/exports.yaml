bind:
  base: ${url:base}

macros:
  requestExport:
    match: an export is requested
    steps:
      - ref: exports.start

  awaitExport:
    match: the export is ready soon
    description: Polls until the export is ready.
    steps:
      - ref: exports.ready
        retry: { count: 10, interval_ms: 100 }

  exportHolds:
    match: the export holds {title}
    params: [title]
    expect:
      - hurl: jsonpath "$.titles" contains "${title}"
