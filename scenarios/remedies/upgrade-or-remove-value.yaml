name: A value takes effect on the release that the finding names
tags: [remedies]
format: 2
arc: 0.13.1
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {scaleSetLabels: [gpu]}}
  - expect: {findings: {id: ignored-value, causes: key-too-new, remedy: upgrade-or-remove-value}}
  - expect: {findings: {message: {$contains: use 0.14.0 or later}}}

  - name: The remedy
    uninstall: {name: linux}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m, for: 1m}
  - applyCrds: {version: 0.14.0}
  - upgrade: {name: arc, version: 0.14.0}
  - wait: 2m
  - install: {chart: scale-set, name: linux, version: 0.14.0, values: {scaleSetLabels: [gpu]}}

  - name: The result
    expect: {findings: {}, count: 0}
  - expect: {scaleSets: {labels: gpu}, within: 5m}
