name: Nothing is dropped from a manifest once its unknown field is removed
tags: [remedies]
format: 2
steps:
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {a: b}, owner: platform}
  - expect: {findings: {id: pruned-field, causes: unknown-field, remedy: remove-field}}

  - name: The remedy
    apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {a: b}}

  - name: The result
    expect: {findings: {}, count: 0}
