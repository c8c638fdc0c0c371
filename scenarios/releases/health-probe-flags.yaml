name: The controller can serve health probes
description: >
  --health-probe-bind-address is new in 0.14.2. An older controller that is given it exits, as
  any Go program does on an unknown flag.
tags: ["trait:healthProbeFlags"]
format: 2
variants:
  before: {arc: 0.14.1}
  after: {arc: 0.14.2}
steps:
  - install: {chart: controller}
  - patch:
      objects: {kind: Deployment, name: arc-gha-rs-controller}
      json:
        - op: add
          path: /spec/template/spec/containers/0/args/-
          value: "--health-probe-bind-address=:8081"
  - wait: 2m
  - only: before
    expect:
      logs: &refusal {message: "flag provided but not defined: -health-probe-bind-address"}
  - {only: after, expect: {logs: *refusal, count: 0}}
  - {only: after, expect: {logs: {message: Starting workers}}}
