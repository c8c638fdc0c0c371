name: A healthy scale set has no findings at any moment
description: >
  A whole life: install, jobs that pass, fail and are canceled, a run of quick changes, a long job
  across a change of template, and another across the uninstall. Those two keep objects Terminating
  for longer than the threshold, but waiting for a job is not being stuck.
tags: [findings]
format: 2
variants:
  "0.10.0": {arc: 0.10.0}
  "0.10.1": {arc: 0.10.1}
  "0.11.0": {arc: 0.11.0}
  "0.12.0": {arc: 0.12.0}
  "0.12.1": {arc: 0.12.1}
  "0.13.0": {arc: 0.13.0}
  "0.13.1": {arc: 0.13.1}
  "0.14.0": {arc: 0.14.0}
  "0.14.1": {arc: 0.14.1}
  "0.14.2": {arc: 0.14.2}
  dind: {set: {linux.containerMode.type: dind}}
  kubernetes:
    set:
      linux.containerMode:
        type: kubernetes
        kubernetesModeWorkVolumeClaim: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  kubernetes-novolume: {set: {linux.containerMode.type: kubernetes-novolume}}
steps:
  - always: {findings: {}, count: 0}
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1, maxRunners: 3}}
  - jobs: {runsOn: linux, count: 4}
  - jobs: {runsOn: linux, result: failed}
  - expect: {jobs: {state: completed}, count: 5, within: 10m}
  - jobs: {runsOn: linux, duration: 1h}
  - expect: {jobs: {state: running}, within: 5m}
  - cancel: {jobs: {state: running}}

  - {name: Each change restarts the listener, upgrade: {name: linux, values: {maxRunners: 4}}}
  - wait: 30s
  - upgrade: {name: linux, values: {maxRunners: 5}}
  - wait: 30s
  - upgrade: {name: linux, values: {maxRunners: 6}}
  - wait: 30s
  - upgrade: {name: linux, values: {maxRunners: 7}}
  - wait: 30s
  - upgrade: {name: linux, values: {maxRunners: 8}}
  - wait: 30s
  - upgrade: {name: linux, values: {maxRunners: 9}}
  - wait: 1m

  - jobs: {runsOn: linux, duration: 15m}
  - expect: {jobs: {state: running}, within: 5m}
  - name: A long job across a change of template
    upgrade: {name: linux, values: {template: {metadata: {labels: {revision: "2"}}}}}
  - expect: {jobs: {result: succeeded}, count: 5, within: 16m}
  - expect: {objects: {kind: EphemeralRunnerSet}, count: 1, within: 2m}

  - jobs: {runsOn: linux, duration: 15m}
  - expect: {jobs: {state: running}, within: 5m}
  - {name: A long job across the uninstall, uninstall: {name: linux}}
  - expect: {jobs: {result: succeeded}, count: 6, within: 16m}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 2m}
  - uninstall: {name: arc}
  - wait: 12m
