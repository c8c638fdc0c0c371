name: A value takes effect once it has the type that the chart takes
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {proxy: {noProxy: example.com}}}
  - expect: {findings: {id: ignored-value, causes: value-of-wrong-type, remedy: write-type}}

  - name: The remedy
    upgrade: {name: linux, values: {proxy: {noProxy: [example.com]}}}

  - name: The result
    expect: {findings: {}, count: 0}
  - expect: {objects: {kind: AutoscalingRunnerSet, spec: {proxy: {noProxy: [example.com]}}}}
