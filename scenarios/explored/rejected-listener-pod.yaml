name: A listener pod that its node refuses is never replaced
description: >
  The controller replaces a listener's pod only if it was evicted or its container has ended. A pod that
  the node turns away, as a full one does, is Failed with neither. So the scale set has no listener and
  its jobs wait, until someone deletes the pod. Found by `arcsim explore`, and confirmed with the
  binaries of 0.14.2.
tags: [explored]
format: 2
thresholds: {jobWaiting: 20s}
steps:
  - install: {chart: controller}
  - fault: {pods: {name: {$regex: -listener$}}, do: reject}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 5s}
  - expect: {findings: {id: job-waiting, message: {$contains: "(OutOfpods), and ARC has not replaced it"}}, within: 5m}
  - expect: {scaleSets: {session: true}, within: 1m, knownFailure: no release since 0.9.3 replaces the pod}
  - delete: {objects: {kind: Pod, status: {phase: Failed}}}
  - expect: {jobs: {result: succeeded}, within: 5m}
