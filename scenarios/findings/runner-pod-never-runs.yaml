name: A job waits because its runner's pod is refused, or cannot start
description: >
  In each variant the runner exists and counts as capacity, so the job is not only waiting but has a
  dead slot. Both findings give what Kubernetes said.
tags: [findings]
format: 2
variants:
  quota: {arc: 0.13.0}
  pod-security: {set: {linux.containerMode.type: dind}}
  invalid-template: {set: {"linux.template.spec.containers[0].resources": {requests: {cpu: "2"}, limits: {cpu: "1"}}}}
  missing-account: {set: {linux.template.spec.serviceAccountName: absent}}
  unschedulable: {set: {linux.template.spec.nodeSelector: {gpu: "yes"}}}
  missing-secret: {set: {"linux.template.spec.containers[0].envFrom": [{secretRef: {name: absent}}]}}
  init-image: {set: {linux.template.spec.initContainers: [{name: setup, image: example.com/absent}]}}
  not-a-runner: {set: {"linux.template.spec.containers[0].command": [sleep, infinity]}}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values: {template: {spec: {containers: [{name: runner, image: "ghcr.io/actions/actions-runner:latest", command: [/home/runner/run.sh]}]}}}
  - only: quota
    apply: {apiVersion: v1, kind: ResourceQuota, metadata: {name: none, namespace: arc-runners}, spec: {hard: {pods: "0"}}}
  - only: pod-security
    patch:
      objects: {kind: Namespace, name: arc-runners}
      merge: {metadata: {labels: {pod-security.kubernetes.io/enforce: baseline}}}
  - {only: init-image, fault: {image: example.com/absent, do: failPull}}
  - jobs: {runsOn: linux}
  - wait: 12m
  - expect: {findings: {id: {$in: [job-waiting, dead-slot]}}, count: 2}
  - only: quota
    expect: {findings: {}, all: {message: {$regex: 'exceeded quota.*raise the ResourceQuota'}}}
  - only: pod-security
    expect: {findings: {}, all: {message: {$regex: 'violates PodSecurity.*privileged'}}}
  - only: invalid-template
    expect: {findings: {}, all: {message: {$regex: 'is Failed.*less than or equal to cpu limit'}}}
  - only: missing-account
    expect: {findings: {}, all: {message: {$regex: 'create the ServiceAccount'}}}
  - only: unschedulable
    expect: {findings: {}, all: {message: {$regex: 'FailedScheduling.*node affinity/selector'}}}
  - only: missing-secret
    expect: {findings: {}, all: {message: {$regex: 'CreateContainerConfigError.*"absent" not found'}}}
  - only: init-image
    expect: {findings: {}, all: {message: {$regex: 'container setup waits.*example.com/absent'}}}
  - only: not-a-runner
    expect: {findings: {}, all: {message: {$regex: 'never tried to connect'}}}
