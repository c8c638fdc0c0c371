name: A missing verb is named at whichever stage needs it
description: >
  Each variant takes one verb from the controller. The job's finding says how far it got, and
  `forbidden` gives the rule to add. That finding lasts until the rule is there, even where ARC has
  stopped trying.
tags: [findings]
format: 2
variants: {cache: {}, listener: {}, runner: {}, pod: {}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - {only: cache, revoke: &cache {role: arc-gha-rs-controller, resource: pods, verbs: [list, watch]}}
  - {only: listener, revoke: &listener {role: linux-gha-rs-manager, namespace: arc-runners, resource: roles, verbs: [create]}}
  - {only: runner, revoke: &runner {role: arc-gha-rs-controller, resource: ephemeralrunners, verbs: [create]}}
  - {only: pod, revoke: &pod {role: linux-gha-rs-manager, namespace: arc-runners, resource: pods, verbs: [create]}}
  - jobs: {runsOn: linux}
  - wait: 30m
  - only: cache
    expect: {findings: {id: job-waiting, message: {$regex: 'not registered.*cannot (list|watch) resource "pods"'}}}
  - only: listener
    expect: {findings: {id: job-waiting, message: {$regex: 'has no pod.*cannot create resource "roles"'}}}
  - only: runner
    expect: {findings: {id: job-waiting, message: {$regex: 'has 0 of the 1 runners.*cannot create resource "ephemeralrunners"'}}}
  - only: pod
    expect: {findings: {id: job-waiting, message: {$regex: 'is Failed.*cannot create resource "pods"'}}}
  - expect: {findings: {id: forbidden, object: ServiceAccount arc-systems/arc-gha-rs-controller}}
  - only: pod
    expect:
      findings:
        id: forbidden
        message: {$regex: 'Role arc-runners/linux-gha-rs-manager.*apiGroups: \[""\], resources: \[pods\], verbs: \[create\]'}
  - {only: cache, grant: *cache}
  - {only: listener, grant: *listener}
  - {only: runner, grant: *runner}
  - {only: pod, grant: *pod}
  - expect: {findings: {id: forbidden}, count: 0}
