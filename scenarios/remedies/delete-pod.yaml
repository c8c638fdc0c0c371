name: A listener's pod that its node refused is replaced once it is deleted
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - fault: {pods: {name: {$regex: -listener$}}, do: reject}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}
  - expect:
      findings: {id: job-waiting, causes: [listener-not-running, pod-not-replaced, fault-struck], remedy: delete-pod}
      within: 15m

  - name: The remedy
    delete: {objects: {kind: Pod, name: {$regex: -listener$}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
