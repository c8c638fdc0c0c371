name: A container mode takes effect once it is one that the chart has
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {containerMode: {type: docker}}}
  - expect: {findings: {id: ignored-value, causes: container-mode-unknown, remedy: choose-container-mode}}

  - name: The remedy
    upgrade: {name: linux, values: {containerMode: {type: dind}}}

  - name: The result
    expect: {findings: {}, count: 0}
  - expect: {objects: {kind: AutoscalingRunnerSet, spec: {template: {spec: {initContainers: [{name: dind}]}}}}}
