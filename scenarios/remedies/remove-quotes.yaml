name: A number takes effect without its quotes
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {maxRunners: "5"}}
  - expect: {findings: {id: ignored-value, causes: number-is-text, remedy: remove-quotes}}

  - name: The remedy
    upgrade: {name: linux, values: {maxRunners: 5}}

  - name: The result
    expect: {findings: {}, count: 0}
  - expect: {objects: {kind: AutoscalingRunnerSet, spec: {maxRunners: 5}}}
