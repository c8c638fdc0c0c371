name: A runner whose pods keep failing backs off, and is then replaced
description: >
  Up to 0.11.0 six pods fail in quick succession, and the runner stays Failed and holds its
  slot. Later each failure doubles a delay, and the sixth has the runner deleted.
tags: ["trait:failedPodBackoff"]
format: 2
variants:
  before: {arc: 0.11.0}
  after: {arc: 0.12.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - fault: {pods: {namespace: arc-runners}, do: crash, times: 6}
  - expect: {objects: {kind: EphemeralRunner}, within: 5m, save: {first: metadata.uid}}
  - only: before
    expect:
      objects: {kind: EphemeralRunner, status: {phase: Failed, reason: TooManyPodFailures}}
      within: 1m
      for: 30m
  - only: after
    expect:
      objects: &first {kind: EphemeralRunner, metadata: {uid: {$saved: first}}}
      for: 2m30s
  - {only: after, expect: {objects: *first, count: 0, within: 1m}}
  - {only: after, expect: {runners: {online: true}, within: 5m}}
