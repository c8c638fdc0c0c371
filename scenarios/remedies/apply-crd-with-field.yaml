name: A field is kept once the CRD of its release is applied
tags: [remedies]
format: 2
steps:
  - install: {chart: controller, version: 0.13.1}
  - wait: 1m
  - upgrade: {name: arc, version: 0.14.2}
  - wait: 2m
  - install: {chart: scale-set, name: linux, values: {scaleSetLabels: [gpu]}}
  - expect: {findings: {id: pruned-field, causes: crd-lacks-field, remedy: apply-crd-with-field}}

  - name: The remedy
    applyCrds: {}
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {spec: {runnerScaleSetLabels: [gpu]}}}

  - name: The result
    expect: {objects: {kind: AutoscalingRunnerSet, spec: {runnerScaleSetLabels: [gpu]}}}
  - expect: {findings: {}, count: 0, within: 1m}
