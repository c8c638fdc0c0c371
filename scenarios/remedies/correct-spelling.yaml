name: A misspelt field is kept once it is spelt as the finding says
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {spec: {maxRunner: 5}}}
  - expect: {findings: {id: pruned-field, causes: crd-lacks-field, remedy: correct-spelling}}

  - name: The remedy
    patch: {objects: {kind: AutoscalingRunnerSet}, merge: {spec: {maxRunners: 5}}}

  - name: The result
    expect: {findings: {}, count: 0}
