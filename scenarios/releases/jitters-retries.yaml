name: A listener that gives up says what GitHub answered
description: >
  From 0.15.1 its waits between attempts are also longer by chance, so that listeners do not retry
  in step.
tags: ["trait:jittersRetries"]
format: 2
variants:
  before: {arc: 0.15.0}
  after: {arc: 0.15.1}
steps:
  - install: {chart: controller}
  - fault: {calls: {operation: poll}, code: 502, times: 5}
  - install: {chart: scale-set, name: linux}
  - only: before
    expect: {logs: {message: {$regex: "failed to get next message.*giving up after 5 attempt"}}, within: 2m}
  - only: after
    expect: {logs: {message: {$regex: "failed to get next message.*502 Bad Gateway"}}, within: 2m}
