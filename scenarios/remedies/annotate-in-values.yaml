name: An annotation outlives its listener once it is in the values
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - patch:
      objects: {kind: ServiceAccount, name: {$regex: -listener$}}
      merge: {metadata: &meta {annotations: {example.com/role: listener}}}
  - upgrade: {name: linux, values: {maxRunners: 8}}
  - expect:
      findings: {id: dropped-annotation, causes: recreated-without-annotation, remedy: annotate-in-values}
      within: 2m

  - name: The remedy
    upgrade: {name: linux, values: {resourceMeta: {listenerServiceAccount: *meta}}}

  - name: The result
    expect: {objects: {kind: ServiceAccount, metadata: *meta}, within: 2m}
  - expect: {findings: {}, count: 0}
