name: Pods start once a container that fails is put right
tags: [remedies]
format: 2
thresholds: {jobWaiting: 3m}
variants: {silent-init: {}, logging-init: {arc: 0.14.1}, workflow-pod: {}}
steps:
  - install: {chart: controller}
  - only: silent-init
    install:
      chart: scale-set
      name: linux
      values:
        template: {spec: {initContainers: [{name: setup, image: alpine, command: [sh, -c, exit 1]}]}}
  - only: logging-init
    install:
      chart: scale-set
      name: linux
      values:
        template:
          spec:
            restartPolicy: OnFailure
            initContainers:
              - name: setup
                image: "ghcr.io/actions/gha-runner-scale-set-controller:0.14.1"
                command: [/ghalistener]
  - {only: workflow-pod, install: {chart: scale-set, name: linux, values: {containerMode: {type: kubernetes-novolume}}}}
  - {only: workflow-pod, fault: {pods: {spec: {containers: [{image: "example.com/broken:1"}]}}, do: crash}}
  - jobs: {runsOn: linux, container: "example.com/broken:1"}
  - only: silent-init
    expect:
      findings: {id: job-waiting, causes: init-container-exited-silently, remedy: check-image-and-command}
      within: 15m
  - only: logging-init
    expect:
      findings: {id: job-waiting, causes: [init-container-exited, program-error], remedy: check-image-and-command}
      within: 15m
  - only: workflow-pod
    expect:
      findings:
        id: failed-job
        causes: [workflow-pod-ended, container-exited-silently]
        remedy: check-image-and-command
      within: 15m

  - name: The remedy
    only: [silent-init, logging-init]
    upgrade: {name: linux, values: {template: {spec: {initContainers: [{name: setup, image: alpine}]}}}}
  - name: The remedy
    only: workflow-pod
    jobs: {runsOn: linux, container: "node:24"}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - {only: [silent-init, logging-init], expect: {findings: {}, count: 0, within: 20m}}
  - {only: workflow-pod, expect: {findings: {id: failed-job}, count: 1, all: {count: 1}}}
