name: A workflow pod that does not fit beside its runner runs in the mode kubernetes-novolume
tags: [remedies]
format: 2
cluster: {nodes: [{name: pool, count: 2, cpu: "4"}]}
steps:
  - install: {chart: controller}
  - apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: arc-runners}}
      - apiVersion: v1
        kind: ConfigMap
        metadata: {name: hook, namespace: arc-runners}
        data: {pod.yaml: "spec: {containers: [{name: $job, resources: {requests: {cpu: '3'}}}]}"}
  - install:
      chart: scale-set
      name: linux
      values:
        containerMode:
          type: kubernetes
          kubernetesModeWorkVolumeClaim: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
        template:
          spec:
            volumes: [{name: hook, configMap: {name: hook}}]
            containers:
              - name: runner
                image: "ghcr.io/actions/actions-runner:latest"
                command: [/home/runner/run.sh]
                resources: {requests: {cpu: "2"}}
                volumeMounts: [{name: hook, mountPath: /hook}]
                env: [{name: ACTIONS_RUNNER_CONTAINER_HOOK_TEMPLATE, value: /hook/pod.yaml}]
  - jobs: {runsOn: linux}
  - expect: {findings: {id: failed-job, causes: workflow-pod-failed, remedy: make-room-for-workflow-pod}, within: 15m}

  - name: The remedy
    upgrade: {name: linux, values: {containerMode: {type: kubernetes-novolume, kubernetesModeWorkVolumeClaim: null}}}
  - wait: 1m

  - name: The result
    jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {id: failed-job}, count: 1, all: {count: 1}}
