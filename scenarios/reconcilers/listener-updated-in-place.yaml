name: From 0.15.0 a listener's objects are compared field by field
description: >
  A Role whose rules were changed is put right, and so is a pod's label. A new token in the
  credentials Secret restarts nothing until something wakes the listener. A label that someone puts
  on the AutoscalingListener replaces it.
tags: [reconcilers]
format: 2
arc: 0.15.1
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - expect: {objects: &pod {kind: Pod, name: {$regex: -listener$}}, save: {pod: metadata.uid}}
  - patch: {objects: &role {kind: Role, namespace: arc-runners, name: {$regex: -listener$}}, merge: {rules: []}}
  - expect: {objects: *role, all: {rules: [{resourceNames: [linux], verbs: [patch]}]}, within: 1s}
  - patch: {objects: *pod, merge: {metadata: {labels: {app.kubernetes.io/part-of: null, team: ci}}}}
  - expect: {objects: *pod, all: {metadata: {labels: {app.kubernetes.io/part-of: gha-runner-scale-set, team: ci}}}, within: 1s}

  - wait: 10s
  - upgrade: {name: linux, values: {githubConfigSecret: {github_token: ghp_rotated}}}
  - expect: {objects: *pod, all: {metadata: {uid: {$saved: pod}}}, for: 2m}
  - patch: {objects: *role, merge: {metadata: {annotations: {example.com/poke: "1"}}}}
  - expect: {objects: *pod, all: {metadata: {uid: {$not: {$saved: pod}}}}, within: 10s}

  - expect: {objects: &listener {kind: AutoscalingListener}, save: {listener: metadata.uid}}
  - patch: {objects: *listener, merge: {metadata: {labels: {team: ci}}}}
  - expect: {objects: *listener, all: {metadata: {uid: {$not: {$saved: listener}}}}, within: 1m}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 5m}
