name: A workflow pod is pinned to its runner's node, which has no room for it
description: >
  The hook gives the workflow pod the runner's nodeName, so no scheduler sees it, the kubelet refuses
  it, and the job fails. From runner 2.312.0 a variable hands the pod to the scheduler, and the work
  volume must then be one that two nodes can share. From 2.324.0 the hook ties the pod to the
  runner's node even so, by affinity.
links: [https://github.com/actions/actions-runner-controller/issues/3004, https://github.com/actions/runner-container-hooks/issues/112]
tags: [library, "symptom:job-fails"]
format: 2
arc: 0.10.0
cluster: {nodes: [{name: pool, min: 1, max: 2, cpu: "4"}]}
variants:
  pinned: {set: {"linux.template.spec.containers[0].env[1].value": "false"}}
  scheduled: {}
  scheduled-on-one-disk: {set: {linux.containerMode.kubernetesModeWorkVolumeClaim.accessModes: [ReadWriteOnce]}}
  pinned-by-affinity: {set: {"linux.template.spec.containers[0].image": "ghcr.io/actions/actions-runner:2.330.0"}}
steps:
  - install: {chart: controller}
  - apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: arc-runners}}
      - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: shared}, provisioner: nfs.example.com}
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
          kubernetesModeWorkVolumeClaim: {accessModes: [ReadWriteMany], storageClassName: shared, resources: {requests: {storage: 1Gi}}}
        template:
          spec:
            volumes: [{name: hook, configMap: {name: hook}}]
            containers:
              - name: runner
                image: ghcr.io/actions/actions-runner:2.320.0
                command: [/home/runner/run.sh]
                resources: {requests: {cpu: "2"}}
                volumeMounts: [{name: hook, mountPath: /hook}]
                env:
                  - {name: ACTIONS_RUNNER_CONTAINER_HOOK_TEMPLATE, value: /hook/pod.yaml}
                  - {name: ACTIONS_RUNNER_USE_KUBE_SCHEDULER, value: "true"}
  - jobs: {runsOn: linux}
  - name: The symptom and its cause
    only: pinned
    expect:
      findings: {id: failed-job, causes: workflow-pod-failed, message: {$regex: "OutOfcpu.*make the nodes large enough"}}
      within: 3m
  - {only: scheduled, expect: {jobs: {result: succeeded}, within: 10m}}
  - {only: scheduled-on-one-disk, expect: {findings: {id: failed-job, message: {$regex: "Multi-Attach.*ReadWriteMany"}}, within: 15m}}
  - {only: pinned-by-affinity, expect: {findings: {id: failed-job, message: {$contains: Insufficient cpu}}, within: 15m}}
