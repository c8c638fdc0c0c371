name: A delay becomes a finding at its threshold, and not before
description: >
  A job that nothing serves, a deletion that nothing finishes, a runner that GitHub has dropped and a
  listener that keeps crashing, under the default thresholds and under lower ones.
tags: [findings]
format: 2
github: {sessionTimeout: 1s}
variants:
  defaults: {}
  lowered: {thresholds: {jobWaiting: 3m, stuckFinalizer: 3m, deadSlot: 3m, restarts: 4, restartWindow: 5m}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: held, namespace: default, finalizers: [example.com/hold]}}
  - expect: {runners: {online: true}, within: 5m}
  - jobs: {runsOn: windows}
  - delete: {objects: {kind: ConfigMap, name: held}}
  - fault: {forget: runners}
  - only: lowered
    expect: {findings: &delays {id: {$in: [job-waiting, stuck-finalizer, dead-slot]}}, count: 0, for: 2m59s}
  - {only: defaults, expect: {findings: *delays, count: 0, for: 9m59s}}
  - expect: {findings: *delays, count: 3, within: 1s}

  - name: Four restarts
    fault: {pods: &listener {name: {$regex: -listener$}}, do: evict, times: 4}
  - expect: {requests: {verb: create, resource: pods, namespace: arc-systems, subresource: "", code: 201}, since: Four restarts, count: 4, within: 2m}
  - {only: lowered, expect: {findings: &loop {id: restart-loop, message: {$contains: Evicted}}}}
  - {only: lowered, expect: {findings: *loop, count: 0, within: 5m1s}}
  - {only: defaults, expect: {findings: *loop, count: 0}}
  - {name: A fifth, only: defaults, fault: {pods: *listener, do: evict}}
  - {only: defaults, expect: {findings: *loop, within: 1m, for: 9m}}
