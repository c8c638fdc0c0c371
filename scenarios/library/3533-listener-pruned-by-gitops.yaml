name: Argo CD prunes the listener, which has inherited its tracking label
description: >
  Argo CD labels what it installs, and deletes anything with that label that is neither in Git nor
  owned by another object. ARC copies a scale set's labels to its AutoscalingListener, which has no
  owner. So Argo CD deletes the listener, ARC makes it again, and so on without end. The
  controller can be told which labels not to copy, but by default it copies them all.
links: [https://github.com/actions/actions-runner-controller/issues/3533]
tags: [library, "symptom:listener-restarts"]
format: 2
cluster: {addons: [gitops]}
variants:
  label-copied: {}
  prefix-excluded: {set: {arc.flags.excludeLabelPropagationPrefixes: [argocd.argoproj.io/instance]}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {labels: {argocd.argoproj.io/instance: runners}}}

  - name: The symptom and its cause
    only: label-copied
    expect:
      findings:
        id: restart-loop
        object: {$regex: -listener$}
        causes: pod-owner-deleted
        message: {$regex: "argocd.* deleted its AutoscalingListener.*excludeLabelPropagationPrefixes"}
      within: 10m
      for: 5m

  - name: One listener lasts
    only: prefix-excluded
    expect: {scaleSets: {session: true}, within: 5m, for: 30m}
  - {only: prefix-excluded, expect: {calls: {operation: openSession}, count: 1}}
  - {only: prefix-excluded, expect: {findings: {}, count: 0}}
