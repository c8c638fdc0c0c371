name: Labels can be kept from propagating
description: >
  0.9.2 copies all of a scale set's labels, and exits if it is given the flag.
tags: ["trait:excludedLabelsFlag"]
format: 2
variants:
  before: {arc: 0.9.2}
  after: {arc: 0.9.3}
steps:
  - install: {chart: controller}
  - patch:
      objects: {kind: Deployment, name: arc-gha-rs-controller}
      json: [{op: add, path: /spec/template/spec/containers/0/args/-, value: "--exclude-label-propagation-prefix=example.com/"}]
  - wait: 2m
  - only: before
    expect: {logs: &refusal {message: "flag provided but not defined: -exclude-label-propagation-prefix"}}
  - {only: after, expect: {logs: *refusal, count: 0}}
  - {only: after, expect: {logs: {message: Starting workers}}}
