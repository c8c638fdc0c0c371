name: A value takes effect once it is where the finding says
tags: [remedies]
format: 2
variants: {misspelt: {}, misplaced: {}}
steps:
  - install: {chart: controller}
  - {only: misspelt, install: {chart: scale-set, name: linux, values: {maxRunner: 5}}}
  - {only: misspelt, expect: {findings: {id: ignored-value, causes: key-misspelt, remedy: write-value-at}}}
  - {only: misplaced, install: {chart: scale-set, name: linux, values: {nodeSelector: {pool: runners}}}}
  - {only: misplaced, expect: {findings: {id: ignored-value, causes: key-misplaced, remedy: write-value-at}}}

  - name: The remedy
    only: misspelt
    upgrade: {name: linux, values: {maxRunner: null, maxRunners: 5}}
  - name: The remedy
    only: misplaced
    upgrade: {name: linux, values: {nodeSelector: null, template: {spec: {nodeSelector: {pool: runners}}}}}

  - name: The result
    expect: {findings: {}, count: 0}
  - {only: misspelt, expect: {objects: {kind: AutoscalingRunnerSet, spec: {maxRunners: 5}}}}
  - only: misplaced
    expect: {objects: {kind: AutoscalingRunnerSet, spec: {template: {spec: {nodeSelector: {pool: runners}}}}}}
