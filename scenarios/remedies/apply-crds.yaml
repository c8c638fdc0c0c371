name: The controller starts once its CRDs are there
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - delete: {objects: {kind: CustomResourceDefinition, name: ephemeralrunners.actions.github.com}}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}
  - expect:
      findings: {id: job-waiting, causes: [controller-not-running, pod-not-ready], remedy: apply-crds}
      within: 15m

  - name: The remedy
    applyCrds: {}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 10m}
  - expect: {findings: {}, count: 0, within: 20m}
