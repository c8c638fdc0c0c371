name: A listener fails for ever on a scale set that GitHub no longer has
description: >
  ARC keeps the id that it was first given. From 0.15.0 it checks that id before it creates a
  listener, and registers the scale set again. That is only part of a fix, since a listener that
  exists must still be deleted by hand.
links:
  - https://github.com/actions/actions-runner-controller/issues/4370
  - https://github.com/actions/actions-runner-controller/issues/3935
  - https://github.com/actions/actions-runner-controller/issues/3205
tags: [library, "trait:registersMissingScaleSetAgain", "symptom:listener-restarts"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - fault: {forget: scaleSets}
  - jobs: {runsOn: linux}
  - name: No release recovers by itself
    expect: {findings: {id: restart-loop, remedy: {$in: [reinstall-lost-scale-set, register-lost-scale-set]}}, within: 5m}
  - delete: {objects: {kind: AutoscalingListener}}

  - name: The symptom
    only: before
    expect:
      jobs: {result: succeeded}
      within: 3m
      knownFailure: the new listener gets the same id
  - name: The fix
    only: after
    expect: {jobs: {result: succeeded}, within: 3m}
