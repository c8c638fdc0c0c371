name: The controller's request rate can be set
description: >
  An older controller that is given the flag exits, as any Go program does on an unknown flag.
tags: ["trait:clientRateFlags"]
format: 2
variants:
  before: {arc: 0.9.3}
  after: {arc: 0.10.0}
steps:
  - install: {chart: controller}
  - patch:
      objects: {kind: Deployment, name: arc-gha-rs-controller}
      json: [{op: add, path: /spec/template/spec/containers/0/args/-, value: "--k8s-client-rate-limiter-qps=50"}]
  - wait: 2m
  - only: before
    expect: {logs: &refusal {message: "flag provided but not defined: -k8s-client-rate-limiter-qps"}}
  - {only: after, expect: {logs: *refusal, count: 0}}
  - {only: after, expect: {logs: {message: Starting workers}}}
