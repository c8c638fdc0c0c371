name: The session of a listener that was evicted lapses by itself
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {calls: {operation: poll}, within: 5m}
  - fault: {pods: {name: {$regex: -listener$}}, do: evict}
  - expect:
      findings:
        id: restart-loop
        causes: [session-held-elsewhere, earlier-pod-failed, fault-struck]
        remedy: wait-for-session
      within: 2m

  - name: The remedy
    wait: 15m

  - name: The result
    expect: {findings: {}, count: 0}
