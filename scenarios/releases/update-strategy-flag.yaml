name: The update strategy is gone
description: >
  From 0.15.0 a runner set is updated in place, so there is nothing to drain. A Deployment that is
  kept by hand, and still passes the flag, no longer starts.
tags: ["trait:updateStrategyFlag"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - patch:
      objects: {kind: Deployment, name: arc-gha-rs-controller}
      json: [{op: add, path: /spec/template/spec/containers/0/args/-, value: "--update-strategy=eventual"}]
  - wait: 2m
  - only: after
    expect: {logs: &refusal {message: "flag provided but not defined: -update-strategy"}}
  - {only: before, expect: {logs: *refusal, count: 0}}
  - {only: before, expect: {logs: {message: Starting workers}}}
