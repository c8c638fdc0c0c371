name: The controller stops panicking once a vault has its settings
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {spec: {vaultConfig: {type: azure_key_vault}}}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: panic, causes: go-panic, remedy: supply-missing-value}, within: 5m}

  - name: The remedy
    patch: {objects: {kind: AutoscalingRunnerSet}, merge: {spec: {vaultConfig: null}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
