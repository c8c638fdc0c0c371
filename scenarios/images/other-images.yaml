name: Nothing is assumed of another image, and root may be allowed
tags: [images]
format: 2
variants:
  own-image: {set: {"linux.template.spec.containers[0]": {name: runner, image: "example.com/runner:1"}}}
  root-allowed: {}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template:
          spec:
            securityContext: {runAsUser: 0}
            containers:
              - name: runner
                image: ghcr.io/actions/actions-runner:latest
                command: [/home/runner/run.sh]
                env: [{name: RUNNER_ALLOW_RUNASROOT, value: "1"}]
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 5m}
