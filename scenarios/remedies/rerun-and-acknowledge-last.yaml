name: A job whose offer was lost runs when it is queued again
tags: [remedies]
format: 2
github: {flow: acquire}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - fault: {calls: {operation: acknowledge}, killCaller: true, times: 1}
  - jobs: {runsOn: linux}
  - expect:
      findings:
        id: job-waiting
        causes: [offer-lost, earlier-container-exited, fault-struck]
        remedy: rerun-and-acknowledge-last
      within: 15m

  - name: The remedy
    cancel: {jobs: {}}
  - jobs: {runsOn: linux}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
