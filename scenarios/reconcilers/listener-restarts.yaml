name: A listener that ends is replaced, and so is one whose config is lost
description: >
  The controller deletes an ended listener pod and makes another, with no backoff.
tags: [reconcilers]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - expect:
      objects: &pod {kind: Pod, labels: {app.kubernetes.io/component: runner-scale-set-listener}}
      save: {first: metadata.uid}
  - fault: {pods: {labels: {app.kubernetes.io/component: runner-scale-set-listener}}, do: crash}
  - expect: {objects: *pod, all: {metadata: {uid: {$not: {$saved: first}}}}, within: 5s}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 10m}
  - delete: {objects: &config {kind: Secret, name: {$regex: -listener-config$}}}
  - patch:
      objects: {kind: AutoscalingListener}
      merge: {metadata: {annotations: {example.com/poke: "1"}}}
  - expect: {objects: *config, within: 5s}
  - expect:
      logs: {message: {$contains: "config secret changed, restarting listener pod"}}
      within: 5s
