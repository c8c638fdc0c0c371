name: A quota on CPU admits a runner once that has a request
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: arc-runners}}
      - apiVersion: v1
        kind: ResourceQuota
        metadata: {name: cpu, namespace: arc-runners}
        spec: {hard: {requests.cpu: "8"}}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}
  - expect:
      findings: {id: job-waiting, causes: [runner-failed, runner-retries-exhausted], remedy: set-requests-and-limits}
      within: 15m

  - name: The remedy
    upgrade:
      name: linux
      values:
        template:
          spec:
            containers:
              - name: runner
                image: "ghcr.io/actions/actions-runner:latest"
                command: [/home/runner/run.sh]
                resources: {requests: {cpu: "1"}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
