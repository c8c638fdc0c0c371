name: New credentials reach a running listener
description: >
  From 0.14.2 each pass over a listener compares its config Secret with what it should hold, and
  restarts the pod if it differs. A change to a Secret triggers no pass by itself.
tags: ["trait:repairsListenerConfig"]
format: 2
variants:
  before: {arc: 0.14.1}
  after: {arc: 0.14.2}
steps:
  - install: {chart: controller}
  - apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: arc-runners}}
      - apiVersion: v1
        kind: Secret
        metadata: {name: credentials, namespace: arc-runners}
        stringData: {github_token: first}
  - install: {chart: scale-set, name: linux, values: {githubConfigSecret: credentials}}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - expect:
      objects: &listener
        kind: Pod
        labels: {app.kubernetes.io/component: runner-scale-set-listener}
      save: {first: metadata.uid}
  - wait: 10s
  - patch: {objects: {kind: Secret, name: credentials}, merge: {stringData: {github_token: second}}}
  - expect: {objects: *listener, all: {metadata: {uid: {$saved: first}}}, for: 5m}
  - patch:
      objects: {kind: AutoscalingListener}
      merge: {metadata: {annotations: {example.com/poke: "1"}}}
  - wait: 1m
  - {only: before, expect: {objects: *listener, all: {metadata: {uid: {$saved: first}}}}}
  - {only: after, expect: {objects: *listener, all: {metadata: {uid: {$not: {$saved: first}}}}}}
