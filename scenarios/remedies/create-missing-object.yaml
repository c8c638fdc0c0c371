name: A runner starts once the Secret of its variable exists
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template:
          spec:
            containers: [{name: runner, image: "example.com/runner:1", envFrom: [{secretRef: {name: settings}}]}]
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: container-waiting, remedy: create-missing-object}, within: 15m}

  - name: The remedy
    apply: {apiVersion: v1, kind: Secret, metadata: {name: settings, namespace: arc-runners}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
