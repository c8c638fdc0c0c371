name: With a stale cache, an install can strand its listener on a deleted runner set
description: >
  A controller whose cache does not yet show the runner set that it has just made makes a second. The
  two have the same creation time, so either may count as newest, and the other is deleted. If that is
  the one that the listener was made for, the listener fails for ever. It is a matter of chance, so
  this installs many scale sets. Only a simulated controller can be kept steady.
links: [https://github.com/actions/actions-runner-controller/issues/4489]
tags: ["trait:waversBetweenTwinSets", "symptom:listener-restarts"]
format: 2
timings: {kubeRequest: 4ms, watch: 30ms, githubRequest: 1ms, imagePull: 100ms, containerStart: 1s, schedule: 0s}
set: {arc.flags.k8sClientRateLimiterQPS: 1000}
variants:
  steady: {traits: {waversBetweenTwinSets: false}}
  wavering: {}
steps:
  - install: {chart: controller}
  - wait: 10s
  - install: {chart: scale-set, name: set-1}
  - wait: 2s
  - install: {chart: scale-set, name: set-2}
  - wait: 2s
  - install: {chart: scale-set, name: set-3}
  - wait: 2s
  - install: {chart: scale-set, name: set-4}
  - wait: 2s
  - install: {chart: scale-set, name: set-5}
  - wait: 2s
  - install: {chart: scale-set, name: set-6}
  - wait: 2s
  - install: {chart: scale-set, name: set-7}
  - wait: 2s
  - install: {chart: scale-set, name: set-8}
  - wait: 2s
  - install: {chart: scale-set, name: set-9}
  - wait: 2s
  - install: {chart: scale-set, name: set-10}
  - wait: 2s
  - install: {chart: scale-set, name: set-11}
  - wait: 2s
  - install: {chart: scale-set, name: set-12}
  - wait: 2s
  - install: {chart: scale-set, name: set-13}
  - wait: 2s
  - install: {chart: scale-set, name: set-14}
  - wait: 2s
  - expect: {requests: {verb: delete, resource: ephemeralrunnersets}}
  - only: steady
    expect: {logs: {level: error, message: {$regex: 'ephemeralrunnersets.* not found'}, container: listener}, count: 0}
  - name: The symptom
    only: wavering
    expect: {logs: {level: error, message: {$regex: 'ephemeralrunnersets.* not found'}, container: listener}}
