name: A runner that GitHub no longer knows can be deleted
description: >
  If GitHub answers its removal with 404, that used to count as a failure, and the finalizer stayed
  for ever.
tags: [reconcilers]
format: 2
github: {refuseRemovingUnknownRunners: true}
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - fault: {forget: runners}
  - uninstall: {name: linux}

  - name: The symptom
    only: before
    expect:
      objects: {kind: AutoscalingRunnerSet}
      count: 0
      within: 5m
      knownFailure: a 404 is an error
  - name: The fix
    only: after
    expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m}
