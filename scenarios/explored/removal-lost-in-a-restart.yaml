name: A controller that restarts forgets the runners that it was to remove
description: >
  From 0.15.0 a runner's registration finalizer comes off before GitHub has been asked, and the
  removal waits in memory. A restart loses it, and the registration stays until GitHub drops it.
  Upstream's source accepts this cost. Found by `arcsim explore`, and unconfirmed: no binary of 0.15
  was run.
tags: [explored, unconfirmed]
format: 2
arc: 0.15.1
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - fault: {requests: {verb: patch, resource: ephemeralrunners, subresource: ""}, killCaller: true, times: 1}
  - fault: {requests: {verb: create, resource: pods, namespace: arc-runners}, code: 403, times: 1}
  - jobs: {runsOn: linux}
  - expect: {objects: {kind: EphemeralRunner, status: {phase: Failed}}, within: 5m}
  - cancel: {jobs: {}}
  - delete: {objects: {kind: EphemeralRunner}}
  - name: The symptom
    expect: {runners: {}, count: 0, within: 10m, knownFailure: the queue of removals is not kept}
  - name: The cause
    expect: {findings: {id: leaked-registration, causes: background-removal-dropped}}
