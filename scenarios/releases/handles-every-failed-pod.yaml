name: A pod that its node refused is replaced
description: >
  Such a pod is Failed but has no container status. Older controllers wait for that status for
  ever, and the job waits with them.
tags: ["trait:handlesEveryFailedPod"]
format: 2
variants:
  before: {arc: 0.13.0}
  after: {arc: 0.13.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - fault: {pods: {namespace: arc-runners}, do: reject}
  - jobs: {runsOn: linux}
  - only: before
    expect: {objects: {kind: Pod, status: {reason: OutOfpods}}, within: 5m, for: 30m}
  - {only: after, expect: {jobs: {result: succeeded}, within: 10m}}
