name: Runners reach a tainted node only with a selector and a toleration
description: |
  The node for runners is tainted to keep other pods off it. A runner that selects the node but does
  not tolerate the taint fits nowhere, and its job waits with no error from ARC; the only sign is the
  pod's PodScheduled condition and an Event.
tags: [cluster]
format: 2
cluster:
  nodes:
    - {name: system, count: 1}
    - name: builders
      count: 1
      labels: {pool: builders}
      taints: [{key: dedicated, value: builds, effect: NoSchedule}]
variants:
  selector-only: {}
  with-toleration:
    set: {linux.template.spec.tolerations: [{key: dedicated, value: builds, effect: NoSchedule}]}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {template: {spec: {nodeSelector: {pool: builders}}}}}
  - jobs: {runsOn: linux}
  - only: selector-only
    expect:
      objects: {kind: Pod, namespace: arc-runners}
      all:
        status:
          phase: Pending
          conditions:
            - type: PodScheduled
              reason: Unschedulable
              message: {$regex: "didn't match Pod's node affinity/selector, 1 node.s. had untolerated taint"}
      within: 5m
      for: 2h
  - only: selector-only
    expect: {objects: {kind: Event, reason: FailedScheduling}}
  - only: with-toleration
    expect: {objects: {kind: Pod, namespace: arc-runners, spec: {nodeName: builders-1}}, within: 5m}
  - only: with-toleration
    expect: {jobs: {result: succeeded}, within: 5m}
