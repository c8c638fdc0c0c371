name: Variables that are put under template.template never reach the runner
description: >
  The reporter's values had a `template` inside `template`. The chart reads only `metadata` and `spec`
  there, so the runner's pod is the default one.
links: [https://github.com/actions/actions-runner-controller/issues/3665]
tags: [library, "symptom:no-effect"]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        minRunners: 1
        template:
          template: &template
            spec:
              containers:
                - name: runner
                  image: ghcr.io/actions/actions-runner:latest
                  command: [/home/runner/run.sh]
                  env: [{name: TEAM, value: build}]
  - expect: {runners: {online: true}, within: 5m}

  - name: The symptom
    expect:
      objects: &configured {kind: Pod, spec: {containers: [{env: [{name: TEAM}]}]}}
      knownFailure: no chart refuses a key that it does not read
  - name: The cause
    expect: {findings: {id: ignored-value, message: {$contains: template.template}}}

  - {name: The remedy, upgrade: {name: linux, values: {template: *template}}}
  - expect: {objects: *configured, within: 5m}
