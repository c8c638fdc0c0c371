name: A listener that has hung works once its pod is deleted
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - fault: {pods: {name: {$regex: -listener$}}, do: hang}
  - wait: 1m
  - jobs: {runsOn: linux}
  - expect:
      findings:
        id: job-waiting
        causes: [listener-gets-no-answer, listener-stopped-polling, fault-struck]
        remedy: delete-listener-pod
      within: 15m

  - name: The remedy
    delete: {objects: {kind: Pod, name: {$regex: -listener$}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
