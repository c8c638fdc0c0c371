name: A job passes once its runner has the memory that it needs
description: >
  The fault stands for a job that needs more than 1Gi.
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template:
          spec: {containers: [{name: runner, image: "example.com/runner:1", resources: {limits: {memory: 1Gi}}}]}
  - fault:
      pods: {spec: {containers: [{resources: {limits: {memory: 1Gi}}}]}}
      runningJob: {}
      do: outOfMemory
      for: 1d
  - jobs: {runsOn: linux}
  - expect:
      findings: {id: failed-job, causes: [pod-out-of-memory, fault-struck], remedy: raise-memory-limit}
      within: 15m

  - name: The remedy
    upgrade:
      name: linux
      values:
        template:
          spec: {containers: [{name: runner, image: "example.com/runner:1", resources: {limits: {memory: 4Gi}}}]}

  - name: The result
    wait: 2m
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 15m}
  - expect: {findings: {id: failed-job}, count: 1, all: {count: 1}}
