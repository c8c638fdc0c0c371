name: A template change under a lagging cache strands the listener on a deleted runner set
description: >
  After a template change the controller makes a new runner set. If something touches the scale set
  before the cache shows it, as a GitOps sync does, the controller makes a second. It then makes the
  listener for the first, sees the second, and deletes the first. Nothing compares the listener with
  the runner set that is left, so it fails for ever. Found by `arcsim explore`, and confirmed with the
  binaries of 0.14.2. From 0.15.0 there is only ever one runner set.
links: [https://github.com/actions/actions-runner-controller/issues/4561]
tags: [explored, "symptom:listener-restarts"]
format: 2
thresholds: {jobWaiting: 20s}
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller, values: {flags: {updateStrategy: eventual}}}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - fault: {cacheLag: 3500ms}
  - upgrade: {name: linux, values: {template: {spec: {terminationGracePeriodSeconds: 20}}}}
  - wait: 2s
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {metadata: {annotations: {sync: "1"}}}}
  - wait: 2s
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {metadata: {annotations: {sync: "2"}}}}
  - wait: 2s
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {metadata: {annotations: {sync: "3"}}}}
  - wait: 2s
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {metadata: {annotations: {sync: "4"}}}}
  - wait: 2s
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {metadata: {annotations: {sync: "5"}}}}
  - wait: 2s
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {metadata: {annotations: {sync: "6"}}}}
  - wait: 2s
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {metadata: {annotations: {sync: "7"}}}}
  - wait: 2s
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {metadata: {annotations: {sync: "8"}}}}
  - wait: 2s
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {metadata: {annotations: {sync: "9"}}}}
  - wait: 2s
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {metadata: {annotations: {sync: "10"}}}}
  - wait: 2s
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {metadata: {annotations: {sync: "11"}}}}
  - wait: 2s
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {metadata: {annotations: {sync: "12"}}}}
  - heal: all
  - wait: 10s
  - jobs: {runsOn: linux, duration: 5s}
  - name: The symptom
    only: before
    expect: {jobs: {result: succeeded}, within: 1m, knownFailure: nothing checks the listener's runner set}
  - name: The cause
    only: before
    expect: {findings: {id: job-waiting, message: {$contains: could not patch ephemeral runner set}}, within: 1m}
  - name: The remedy
    only: before
    delete: {objects: {kind: AutoscalingListener}}
  - expect: {jobs: {result: succeeded}, within: 5m}
