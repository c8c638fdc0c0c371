name: Uninstalling a kubernetes-novolume scale set leaves a ServiceAccount Terminating
description: >
  In this mode the chart also makes the no-permission ServiceAccount, with a finalizer, but does not
  tell the controller of it. Nothing takes the finalizer off, and Argo CD waits for ever.
links: [https://github.com/actions/actions-runner-controller/issues/4454]
tags: [library, "symptom:left-behind"]
format: 2
variants:
  before: {arc: 0.13.1}
  after: {arc: 0.14.2}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {containerMode: {type: kubernetes-novolume}}}
  - expect: {scaleSets: {session: true}, within: 5m}
  - uninstall: {name: linux}

  - name: The symptom
    only: before
    expect: {objects: &account {kind: ServiceAccount, name: linux-gha-rs-no-permission}, for: 11m}
  - name: The cause
    only: before
    expect: {findings: {id: stuck-finalizer, causes: cleanup-finalizer-orphaned}}
  - {name: The remedy, only: before, patch: {objects: *account, merge: {metadata: {finalizers: null}}}}

  - expect: {objects: {kind: ServiceAccount, name: {$regex: ^linux-gha-rs-}}, count: 0, within: 5m}
