name: A listener asks for a Linux node
description: >
  From 0.14.0 the listener's pod has a node selector, so it is not placed on a Windows node.
tags: ["trait:linuxListener"]
format: 2
variants:
  before: {arc: 0.13.1}
  after: {arc: 0.14.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - only: before
    expect:
      objects: &listener
        kind: Pod
        labels: {app.kubernetes.io/component: runner-scale-set-listener}
      all: {spec: {nodeSelector: {$exists: false}}}
  - only: after
    expect: {objects: *listener, all: {spec: {nodeSelector: {kubernetes.io/os: linux}}}}
