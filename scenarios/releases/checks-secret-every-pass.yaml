name: A scale set is reconciled even without its Secret
description: >
  Older controllers read the credentials Secret on every pass over a scale set and stop if it is
  gone, so a changed template is not acted on.
tags: ["trait:checksSecretEveryPass"]
format: 2
variants:
  before: {arc: 0.11.0}
  after: {arc: 0.12.0}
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
  - delete: {objects: {kind: Secret, name: credentials}}
  - patch:
      objects: {kind: AutoscalingRunnerSet}
      merge: {spec: {template: {spec: {hostname: changed}}}}
  - wait: 1m
  - only: before
    expect:
      objects: &replacement
        kind: EphemeralRunnerSet
        spec: {ephemeralRunnerSpec: {spec: {hostname: changed}}}
      count: 0
  - {only: after, expect: {objects: *replacement}}
