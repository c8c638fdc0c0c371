name: The GitHub client's errors name the step that failed
description: >
  GitHub refuses the token. From 0.12.0 the controller's log line has more links in its chain.
tags: ["trait:wrapsClientErrors"]
format: 2
variants:
  before: {arc: 0.11.0}
  after: {arc: 0.12.0}
steps:
  - fault: {revokeToken: example}
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {logs: {message: {$contains: Bad credentials}}, within: 5m}
  - only: before
    expect: {logs: &step {message: {$contains: failed to issue update token if needed}}, count: 0}
  - only: after
    expect: {logs: *step}
