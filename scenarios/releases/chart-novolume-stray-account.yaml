name: Uninstalling a novolume scale set leaves no account behind
description: >
  Until 0.14.2 the chart also makes the no-permission ServiceAccount in this mode, but does not
  name it in the annotations that the controller cleans up by. Its finalizer is never removed.
tags: ["trait:chartNovolumeStrayAccount"]
format: 2
variants:
  before: {arc: 0.14.1}
  after: {arc: 0.14.2}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        containerMode: {type: kubernetes-novolume}
  - expect: {scaleSets: {session: true}, within: 5m}
  - uninstall: {name: linux}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m}
  - only: before
    expect:
      objects: &account {kind: ServiceAccount, name: linux-gha-rs-no-permission}
      all: {metadata: {deletionTimestamp: {$exists: true}}}
      for: 1h
  - only: after
    expect: {objects: *account, count: 0}
