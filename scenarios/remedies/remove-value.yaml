name: A value that the chart does not read is no finding once it is removed
tags: [remedies]
format: 2
variants: {unknown: {}, removed: {arc: 0.15.0}, reserved: {}}
steps:
  - {only: unknown, install: {chart: controller, values: {colour: blue}}}
  - {only: unknown, expect: {findings: {id: ignored-value, causes: key-unknown, remedy: remove-value}}}
  - {only: removed, install: {chart: controller, values: {flags: {updateStrategy: eventual}}}}
  - {only: removed, expect: {findings: {id: ignored-value, causes: key-removed, remedy: remove-value}}}
  - {only: reserved, install: {chart: controller}}
  - {only: reserved, install: {chart: scale-set, name: linux, values: {labels: {app.kubernetes.io/name: mine}}}}
  - {only: reserved, expect: {findings: {id: ignored-value, causes: key-reserved, remedy: remove-value}}}

  - name: The remedy
    only: unknown
    upgrade: {name: arc, values: {colour: null}}
  - name: The remedy
    only: removed
    upgrade: {name: arc, values: {flags: {updateStrategy: null}}}
  - name: The remedy
    only: reserved
    upgrade: {name: linux, values: {labels: null}}

  - name: The result
    expect: {findings: {}, count: 0}
