name: A value takes effect once the right chart has it
tags: [remedies]
format: 2
steps:
  - install: {chart: controller, values: {minRunners: 1}}
  - install: {chart: scale-set, name: linux}
  - expect: {findings: {id: ignored-value, causes: key-of-other-chart, remedy: move-to-other-chart}}

  - name: The remedy
    upgrade: {name: arc, values: {minRunners: null}}
  - upgrade: {name: linux, values: {minRunners: 1}}

  - name: The result
    expect: {findings: {}, count: 0}
  - expect: {runners: {online: true}, within: 5m}
