name: In dind mode the chart drops what the values say about the dind container
description: >
  The chart writes its own dind container and leaves out any other of that name, so a mirror's image
  or an extra mount is lost without a word. It takes a template written by hand, with no
  containerMode. The first report is of 0.10.1, and the others are older than 0.9.0.
links:
  - https://github.com/actions/actions-runner-controller/issues/3968
  - https://github.com/actions/actions-runner-controller/issues/3085
  - https://github.com/actions/actions-runner-controller/issues/3120
  - https://github.com/actions/actions-runner-controller/issues/2765
tags: [library, "symptom:no-effect"]
format: 2
arc: 0.10.1
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        minRunners: 1
        containerMode: {type: dind}
        template:
          spec:
            volumes: [{name: cache, emptyDir: {}}]
            containers:
              - {name: runner, image: "ghcr.io/actions/actions-runner:latest", command: [/home/runner/run.sh]}
              - name: dind
                image: mirror.example.com/docker:dind
                securityContext: {privileged: true}
                volumeMounts: [{name: cache, mountPath: /cache}]
  - expect: {runners: {online: true}, within: 5m}

  - name: The symptom
    expect:
      objects: &customized
        kind: Pod
        spec: {containers: [{name: dind, image: "mirror.example.com/docker:dind", volumeMounts: [{name: cache}]}]}
      knownFailure: no chart merges anything into its dind container
  - name: The cause
    expect: {findings: {id: ignored-value, causes: dind-not-configurable}}

  - {name: The remedy, upgrade: {name: linux, values: {containerMode: null}}}
  - expect: {objects: *customized, within: 5m}
  - expect: {findings: {id: ignored-value}, count: 0}
