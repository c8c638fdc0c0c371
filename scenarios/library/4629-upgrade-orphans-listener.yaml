name: An upgrade in place leaves the old listener behind, where it fails for ever
description: >
  A newer controller hashes a listener's name differently, so it does not find the old listener when it
  deletes the scale set of the old version. That listener goes on asking for a scale set that is gone.
  Installing the scale set again does not remove it; deleting it does.
links: [https://github.com/actions/actions-runner-controller/issues/4629]
tags: [library, "symptom:listener-restarts"]
format: 2
arc: 0.12.1
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - upgrade: {name: arc, version: 0.14.2}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 10m}
  - upgrade: {name: linux, version: 0.14.2}

  - name: The symptom
    expect: {objects: {kind: AutoscalingListener}, count: 2, within: 5m, for: 2m}
  - name: The cause
    expect: {findings: {id: restart-loop, causes: listener-orphaned, remedy: delete-older-listener}, within: 5m}
  - name: The remedy
    delete: {objects: {kind: AutoscalingListener, spec: {image: {$contains: "0.12.1"}}}}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {id: restart-loop}, count: 0, within: 20m}
