name: A scale set's labels reach what is made for it
description: >
  Before 0.9.2, runners and listeners have only the labels that ARC gives them.
tags: ["trait:propagatesLabels"]
format: 2
variants:
  before: {arc: 0.9.1}
  after: {arc: 0.9.2}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - {only: before, expect: {objects: &labelled {kind: Pod, labels: {app.kubernetes.io/instance: linux}}, count: 0}}
  - {only: after, expect: {objects: *labelled, count: 2}}
