name: GitHub's runner image starts only when it has what it needs
description: >
  Helm replaces the chart's list of containers with the user's, so the command is easily lost. The
  image's user has a name, which runAsNonRoot cannot check. run.sh refuses root, and writes a file
  beside itself.
tags: [images]
format: 2
thresholds: {jobWaiting: 1m}
variants:
  no-command: {set: {"linux.template.spec.containers[0].command": []}}
  named-user: {set: {linux.template.spec.securityContext: {runAsNonRoot: true}}}
  root: {set: {linux.template.spec.securityContext: {runAsUser: 0}}}
  read-only-home: {set: {"linux.template.spec.containers[0].securityContext": {readOnlyRootFilesystem: true}}}
  invalid-name: {set: {"linux.template.spec.containers[0].image": "ghcr.io/Acme/runner:1"}}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template:
          spec:
            containers: [&runner {name: runner, image: "ghcr.io/actions/actions-runner:latest", command: [/home/runner/run.sh]}]
  - jobs: {runsOn: linux}
  - expect: {runners: {online: true}, count: 0, for: 2m}
  - {only: no-command, expect: {findings: {id: job-waiting, causes: runner-has-no-command}}}
  - {only: named-user, expect: {findings: {id: job-waiting, message: {$regex: "non-numeric user.*set runAsUser"}}}}
  - {only: root, expect: {findings: {id: job-waiting, message: {$regex: "Must not run.*RUNNER_ALLOW_RUNASROOT"}}}}
  - {only: read-only-home, expect: {findings: {id: job-waiting, message: {$regex: "Read-only.*drop readOnlyRootFilesystem"}}}}
  - {only: invalid-name, expect: {findings: {id: job-waiting, message: {$regex: "InvalidImageName.*lower case"}}}}

  - name: The remedy
    upgrade: {name: linux, values: {template: {spec: {securityContext: {runAsUser: 1001}, containers: [*runner]}}}}
  - expect: {jobs: {result: succeeded}, within: 10m}
