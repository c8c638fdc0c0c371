name: A controller can be confined to one namespace
description: >
  It watches that namespace and its own, needs no ClusterRole, and never sees a scale set
  elsewhere.
tags: [reconcilers]
format: 2
steps:
  - apply: {apiVersion: v1, kind: Namespace, metadata: {name: arc-runners}}
  - install: {chart: controller, values: {flags: {watchSingleNamespace: arc-runners}}}
  - install: {chart: scale-set, name: linux}
  - install:
      chart: scale-set
      name: elsewhere
      namespace: other
      values: {controllerServiceAccount: {name: arc-gha-rs-controller, namespace: arc-systems}}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 10m}
  - expect: {scaleSets: {}, count: 1}
  - expect:
      requests: {user: "system:serviceaccount:arc-systems:arc-gha-rs-controller", verb: watch}
      count: 16
      all: {namespace: {$in: [arc-systems, arc-runners]}, code: 200}
