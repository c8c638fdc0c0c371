name: One slow GitHub call holds up the others
description: >
  The controller has two workers for runners, but from 0.14.0 they share a lock for the whole of
  each call. When the request for one runner's credentials is never answered, the other runner
  waits too.
tags: ["trait:serialGitHubCalls"]
format: 2
variants:
  before: {arc: 0.13.1}
  after: {arc: 0.14.0}
steps:
  - install: {chart: controller}
  - fault: {calls: {operation: jitConfig}, hang: true, times: 1}
  - install: {chart: scale-set, name: linux, values: {minRunners: 2}}
  - expect: {calls: {operation: jitConfig}, within: 5m}
  - only: before
    expect: {runners: {online: true}, count: 1, within: 2m}
  - only: after
    expect: {runners: {}, count: 0, for: 4m}
  - expect: {runners: {online: true}, count: 2, within: 10m}
