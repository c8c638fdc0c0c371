name: A pasted value takes effect without its non-breaking space
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {maxRunners: "5\u00a0"}}
  - expect: {findings: {id: ignored-value, causes: pasted-character, remedy: retype-line}}

  - name: The remedy
    upgrade: {name: linux, values: {maxRunners: 5}}

  - name: The result
    expect: {findings: {}, count: 0}
  - expect: {objects: {kind: AutoscalingRunnerSet, spec: {maxRunners: 5}}}
