name: A failing init container is named, whether or not ARC notices it
description: >
  The init container here is a listener with no configuration, which exits at once. The kubelet keeps
  restarting it; only from 0.14.2 does ARC count that as a failure and replace the pod.
tags: [findings]
format: 2
variants:
  left-to-the-kubelet: {arc: 0.14.1}
  pod-replaced: {arc: 0.14.2}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template:
          spec:
            restartPolicy: OnFailure
            initContainers:
              - {name: setup, image: "ghcr.io/actions/gha-runner-scale-set-controller:0.14.2", command: [/ghalistener]}
  - jobs: {runsOn: linux}
  - wait: 10m
  - expect:
      findings: {id: {$in: [job-waiting, restart-loop]}, message: {$contains: init container setup exited with code 1}}
      count: 2
      for: 3m
