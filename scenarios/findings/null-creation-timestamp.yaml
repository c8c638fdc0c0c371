name: The null creationTimestamp that Go clients put in a template is no finding
description: >
  ARC's CRDs have no such field, so the API server drops it from what real ARC 0.10 writes, and from
  manifests that kubectl generated. Any other field dropped there is still reported.
tags: [findings]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - apply:
      apiVersion: actions.github.com/v1alpha1
      kind: AutoscalingRunnerSet
      metadata: {name: other, namespace: arc-runners}
      spec: {template: {metadata: {creationTimestamp: null}}}
  - expect: {findings: {id: pruned-field}, count: 0}
  - patch:
      objects: {kind: AutoscalingRunnerSet, name: linux}
      merge: {spec: {template: {metadata: {colour: blue}}}}
  - expect: {findings: {id: pruned-field, message: {$contains: colour}}}
