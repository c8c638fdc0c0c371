name: An uninstall that waits for a silent runner ends once its job is canceled
tags: [remedies]
format: 2
github: {lostRunnerTimeout: 2h}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 3h}
  - expect: {jobs: {state: running}, within: 5m}
  - fault: {pods: {namespace: arc-runners}, do: hang}
  - wait: 1s
  - uninstall: {name: linux}
  - expect:
      findings: {id: stuck-finalizer, causes: [offline-runner-still-busy, fault-struck], remedy: cancel-job}
      within: 15m

  - name: The remedy
    cancel: {jobs: {}}

  - name: The result
    expect: {findings: {}, count: 0, within: 20m}
