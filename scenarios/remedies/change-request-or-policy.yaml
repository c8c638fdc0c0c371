name: A runner is admitted once it keeps within a LimitRange
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: arc-runners}}
      - apiVersion: v1
        kind: LimitRange
        metadata: {name: small, namespace: arc-runners}
        spec: {limits: [{type: Container, max: {cpu: "2"}}]}
  - install:
      chart: scale-set
      name: linux
      values:
        template:
          spec: {containers: [{name: runner, image: "example.com/runner:1", resources: {limits: {cpu: "4"}}}]}
  - jobs: {runsOn: linux}
  - expect:
      findings: {id: job-waiting, causes: runner-retries-exhausted, remedy: change-request-or-policy}
      within: 15m

  - name: The remedy
    upgrade:
      name: linux
      values:
        template:
          spec: {containers: [{name: runner, image: "example.com/runner:1", resources: {limits: {cpu: "2"}}}]}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
