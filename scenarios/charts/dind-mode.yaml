name: In dind mode, a job runs beside a Docker daemon
description: >
  The daemon is a privileged sidecar that shares a socket and the work folder with the runner. It
  never exits by itself, and the pod must still go once the job is done.
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {containerMode: {type: dind}}}
  - jobs: {runsOn: linux}
  - expect:
      objects: {kind: Pod, namespace: arc-runners, status: {phase: Running}}
      all:
        spec:
          containers: [{name: runner, env: [{name: DOCKER_HOST}], volumeMounts: [{name: dind-sock}]}]
          volumes: [{name: work}, {name: dind-sock}, {name: dind-externals}]
      within: 5m
  - expect: {jobs: {result: succeeded}, within: 10m}
  - expect: {objects: {kind: Pod, namespace: arc-runners}, count: 0, within: 5m}
