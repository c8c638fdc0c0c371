name: The hook finds its template once that is mounted
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: arc-runners}}
      - apiVersion: v1
        kind: ConfigMap
        metadata: {name: hook, namespace: arc-runners}
        data: {pod.yaml: "spec: {}"}
  - install:
      chart: scale-set
      name: linux
      values:
        containerMode: {type: kubernetes-novolume}
        template:
          spec:
            containers:
              - name: runner
                image: "example.com/runner:1"
                env: &env [{name: ACTIONS_RUNNER_CONTAINER_HOOK_TEMPLATE, value: /hook/pod.yaml}]
  - jobs: {runsOn: linux}
  - expect: {findings: {id: failed-job, causes: job-failed, remedy: mount-hook-template}, within: 15m}

  - name: The remedy
    upgrade:
      name: linux
      values:
        template:
          spec:
            volumes: [{name: hook, configMap: {name: hook}}]
            containers:
              - name: runner
                image: "example.com/runner:1"
                env: *env
                volumeMounts: [{name: hook, mountPath: /hook}]
  - wait: 1m

  - name: The result
    jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {id: failed-job}, count: 1, all: {count: 1}}
