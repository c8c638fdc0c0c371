name: A listener starts once minRunners is no greater than maxRunners
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {maxRunners: 2}}
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {spec: {minRunners: 3}}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: reconcile-error, remedy: correct-runner-limits}, within: 15m}

  - name: The remedy
    patch: {objects: {kind: AutoscalingRunnerSet}, merge: {spec: {minRunners: 1}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
