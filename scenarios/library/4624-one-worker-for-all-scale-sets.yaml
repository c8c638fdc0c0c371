name: One slow scale set holds up all the others
description: >
  Scale sets, listeners and runner sets each had one worker. From 0.15.0 they have two, and flags
  for more.
links: [https://github.com/actions/actions-runner-controller/issues/4624]
tags: [library, "trait:workersPerReconciler", "symptom:slow"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - fault: {calls: {operation: createScaleSet}, hang: true, times: 1}
  - install: {chart: scale-set, name: linux}
  - expect: {calls: {operation: createScaleSet}, within: 5m}
  - install: {chart: scale-set, name: other, namespace: other}

  - name: The symptom
    only: before
    expect:
      scaleSets: {name: other, session: true}
      within: 2m
      knownFailure: the only worker waits for GitHub
  - name: The fix
    only: after
    expect: {scaleSets: {name: other, session: true}, within: 2m}
