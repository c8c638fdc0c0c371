name: A scale set registers once its connections to GitHub are no longer cut
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - fault: {name: firewall, calls: {operation: findScaleSet}, loseReply: true}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}
  - expect:
      findings: {id: job-waiting, causes: [reconcile-error, fault-struck], remedy: restore-connection}
      within: 15m

  - name: The remedy
    heal: firewall

  - name: The result
    expect: {jobs: {result: succeeded}, within: 20m}
  - expect: {findings: {}, count: 0, within: 20m}
