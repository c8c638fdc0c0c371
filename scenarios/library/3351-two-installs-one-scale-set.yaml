name: Two installs claim one scale set, and one listener loops on 409
description: >
  GitHub knows a scale set by its name within a runner group. A second install with the same name,
  whether in another namespace or another cluster, finds the first one's scale set and adopts it. Only
  one listener can hold its session; the other gets 409 and restarts for ever. Giving each install its
  own runner group makes two scale sets that both serve the name.
links: [https://github.com/actions/actions-runner-controller/issues/3351]
tags: [library, "symptom:listener-restarts"]
format: 2
variants:
  same-group: {}
  own-groups: {set: {east.runnerGroup: east}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: west, namespace: west, values: {runnerScaleSetName: linux}}
  - expect: {scaleSets: {session: true}, within: 5m}
  - install: {chart: scale-set, name: east, namespace: east, values: {runnerScaleSetName: linux}}

  - name: The symptom and its cause
    only: same-group
    expect:
      findings: {id: restart-loop, causes: scale-set-claimed-twice, message: {$regex: "active session.*AutoscalingRunnerSet west/linux"}}
      count: 1
      within: 5m
      for: 5m
  - only: same-group
    expect:
      scaleSets: {session: true}
      count: 2
      knownFailure: no release tells two installs of one name apart

  - {only: own-groups, expect: {scaleSets: {session: true}, count: 2, within: 5m, for: 15m}}
  - {only: own-groups, expect: {findings: {}, count: 0}}
  - name: Either way, jobs run
    jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 5m}
