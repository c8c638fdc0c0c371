name: A listener's config is deleted when its pod ends
description: >
  From 0.12.0 to 0.14.1 the config Secret goes with an ended listener pod, which is how new
  credentials reach the next one.
tags: ["trait:deletesConfigWithListener"]
format: 2
variants:
  before: {arc: 0.11.0}
  during: {arc: 0.12.0}
  after: {arc: 0.14.2}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - expect:
      objects: &config {kind: Secret, name: {$regex: -listener-config$}}
      save: {first: metadata.uid}
  - fault: {pods: {labels: {app.kubernetes.io/component: runner-scale-set-listener}}, do: crash}
  - wait: 1m
  - only: [before, after]
    expect: {objects: *config, all: {metadata: {uid: {$saved: first}}}}
  - only: during
    expect: {objects: *config, all: {metadata: {uid: {$not: {$saved: first}}}}, within: 1m}
