name: dind can be changed once the template has it, in place of the container mode
tags: [remedies]
format: 2
variants: {container: {}, volume: {arc: 0.9.0}}
steps:
  - install: {chart: controller}
  - only: container
    install:
      chart: scale-set
      name: linux
      values:
        containerMode: {type: dind}
        template:
          spec:
            containers:
              - {name: runner, image: "ghcr.io/actions/actions-runner:latest", command: [/home/runner/run.sh]}
              - {name: dind, image: "docker:27-dind"}
  - only: container
    expect: {findings: {id: ignored-value, causes: dind-not-configurable, remedy: write-dind-template}}
  - only: volume
    install:
      chart: scale-set
      name: linux
      values:
        containerMode: {type: dind}
        template: {spec: {volumes: [{name: dind-sock, emptyDir: {medium: Memory}}]}}
  - {only: volume, expect: {findings: {id: ignored-value, causes: dind-name-taken, remedy: write-dind-template}}}

  - name: The remedy
    upgrade:
      name: linux
      values:
        containerMode: null
        template:
          spec:
            containers:
              - {name: runner, image: "ghcr.io/actions/actions-runner:latest", command: [/home/runner/run.sh]}
              - {name: dind, image: "docker:27-dind", securityContext: {privileged: true}}

  - name: The result
    expect: {findings: {}, count: 0}
  - jobs: {runsOn: linux, container: true}
  - expect: {jobs: {result: succeeded}, within: 5m}
