name: A newer controller can list runners once a failure in the old form is cleared
tags: [remedies]
format: 2
arc: 0.11.0
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - fault: {pods: {namespace: arc-runners}, do: crash}
  - wait: 1m
  - upgrade: {name: arc, version: 0.12.1}
  - wait: 2m
  - upgrade: {name: linux, version: 0.12.1}
  - jobs: {runsOn: linux, count: 3}
  - expect: {findings: {id: job-waiting, causes: controller-error, remedy: clear-field-and-apply-crds}, within: 15m}

  - name: The remedy
    patch: {objects: {kind: EphemeralRunner}, subresource: status, merge: {status: {failures: null}}}
  - applyCrds: {version: 0.12.1}

  - name: The result
    expect: {jobs: {result: succeeded}, count: 3, within: 15m}
  - expect: {findings: {}, count: 0, within: 20m}
