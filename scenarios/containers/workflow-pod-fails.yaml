name: What keeps a workflow pod from running fails its job
tags: [containers]
format: 2
variants:
  no-container: {}
  no-permissions: {set: {linux.template.spec.serviceAccountName: default}}
  quota: {}
  bad-image: {}
  evicted: {}
  no-template: {set: {"linux.template.spec.containers[0].env": [{name: ACTIONS_RUNNER_CONTAINER_HOOK_TEMPLATE, value: /hook/pod.yaml}]}}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        containerMode: {type: kubernetes-novolume}
        template:
          spec:
            containers: [{name: runner, image: "ghcr.io/actions/actions-runner:latest", command: [/home/runner/run.sh]}]
  - only: quota
    apply: {apiVersion: v1, kind: ResourceQuota, metadata: {name: one, namespace: arc-runners}, spec: {hard: {pods: "1"}}}
  - {only: bad-image, fault: {image: "node:24", do: failPull}}
  - {only: evicted, fault: {pods: {name: {$regex: -workflow$}}, do: evict, after: 2m}}
  - {only: no-container, jobs: {runsOn: linux, container: false}}
  - {only: [no-permissions, quota, bad-image, evicted, no-template], jobs: {runsOn: linux, container: "node:24", duration: 10m}}
  - {only: bad-image, expect: {jobs: {result: failed}, count: 0, for: 10m}}
  - expect: {jobs: {result: failed}, within: 3m}
  - {only: no-container, expect: {findings: {id: failed-job, message: {$regex: "forbidden on this runner.*give the job a"}}}}
  - {only: no-permissions, expect: {findings: {id: failed-job, message: {$regex: "needs the following permissions.*grant the runner"}}}}
  - {only: quota, expect: {findings: {id: failed-job, message: {$regex: "exceeded quota.*raise the ResourceQuota"}}}}
  - {only: bad-image, expect: {findings: {id: failed-job, message: {$regex: "phase status Pending.*ImagePullBackOff"}}}}
  - {only: evicted, expect: {findings: {id: failed-job, message: {$regex: "workflow pod.*Evicted"}}}}
  - {only: no-template, expect: {findings: {id: failed-job, message: {$contains: mount the template}}}}
  - expect: {objects: {kind: Pod, namespace: arc-runners}, count: 0, within: 2m}
