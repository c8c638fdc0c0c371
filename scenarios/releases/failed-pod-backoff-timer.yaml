name: The delay after a pod failure ends by itself
description: >
  0.12.0 computes the delay with the wrong sign and sets no timer, so the runner has no pod
  until some event happens to reach it.
tags: ["trait:failedPodBackoffTimer"]
format: 2
variants:
  before: {arc: 0.12.0}
  after: {arc: 0.12.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - fault: {pods: {namespace: arc-runners}, do: crash}
  - expect: {objects: &pod {kind: Pod, namespace: arc-runners}, count: 0, within: 1m}
  - {only: before, expect: {objects: *pod, count: 0, for: 30m}}
  - {only: after, expect: {objects: *pod, within: 6s}}
