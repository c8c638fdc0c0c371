name: The controller stops panicking once labels come with an annotation
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        minRunners: 1
        resourceMeta: {ephemeralRunner: {labels: {team: build}}}
  - expect: {findings: {id: panic, causes: go-panic, remedy: annotate-with-labels}, within: 5m}

  - name: The remedy
    uninstall: {name: linux}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m, for: 1m}
  - install:
      chart: scale-set
      name: linux
      values:
        minRunners: 1
        resourceMeta: {ephemeralRunner: {labels: {team: build}, annotations: {team: build}}}

  - name: The result
    expect: {runners: {online: true}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
