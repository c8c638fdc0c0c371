name: In the Kubernetes modes, a job's runner may start pods of its own
description: >
  The runner gets container hooks and an account that may create pods. `kubernetes` shares the work
  folder with those pods through a claimed volume; `kubernetes-novolume` copies it instead.
  Uninstalling must release the account, its Role and their binding, which all have a finalizer.
format: 2
variants:
  kubernetes:
    set:
      linux.containerMode.type: kubernetes
      linux.containerMode.kubernetesModeWorkVolumeClaim:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
  novolume:
    set: {linux.containerMode.type: kubernetes-novolume}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}
  - expect:
      objects: &pod {kind: Pod, namespace: arc-runners}
      all:
        spec:
          serviceAccountName: linux-gha-rs-kube-mode
          containers: [{name: runner, env: [{name: ACTIONS_RUNNER_CONTAINER_HOOKS}]}]
      within: 5m
  - only: kubernetes
    expect: {objects: *pod, all: {spec: {volumes: [{name: work, ephemeral: {$exists: true}}]}}}
  - only: novolume
    expect: {objects: *pod, all: {spec: {volumes: {$not: [{name: work}]}}}}
  - name: The runner's account can do what the hooks need
    as: system:serviceaccount:arc-runners:linux-gha-rs-kube-mode
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: job-container, namespace: arc-runners}
      spec: {containers: [{name: job, image: alpine}]}
  - expect: {jobs: {result: succeeded}, within: 10m}
  - uninstall: {name: linux}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m}
  - expect: {objects: {kind: ServiceAccount, name: linux-gha-rs-kube-mode}, count: 0}
  - expect: {objects: {kind: Role, namespace: arc-runners}, count: 0}
  - expect: {objects: {kind: RoleBinding, namespace: arc-runners}, count: 0}
