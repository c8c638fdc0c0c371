name: An uninstall never ends if GitHub's reply to deleting the scale set is lost
description: >
  GitHub deletes its record, but the controller does not hear of it, or is restarted before it has
  noted it. Each retry then gets 404, which ARC takes for a failure, so the finalizer stays. Found by
  `arcsim explore`, and confirmed with the binaries of 0.14.2. That GitHub answers 404 is assumed.
tags: [explored]
format: 2
thresholds: {stuckFinalizer: 20s}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - fault: {calls: {operation: deleteScaleSet}, loseReply: true, times: 1}
  - uninstall: {name: linux}
  - name: The symptom
    expect:
      objects: {kind: AutoscalingRunnerSet}
      count: 0
      within: 1m
      knownFailure: only from 0.15.0 does a scale set that is already gone count as deleted
  - name: The cause
    expect: {findings: {id: stuck-finalizer, message: {$contains: remove its annotation runner-scale-set-id}}}
  - name: The remedy
    patch: {objects: {kind: AutoscalingRunnerSet}, merge: {metadata: {annotations: {runner-scale-set-id: null}}}}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 1m}
