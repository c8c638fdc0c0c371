name: A snake_case listener_service_account_metadata is silently pruned
description: >
  A draft of this feature spelt its fields in snake_case, and the released CRD has them in camelCase.
  The API server drops a field that the CRD does not list, without an error, so the write succeeds
  and the listener's ServiceAccount gets nothing.
links: [https://github.com/actions/actions-runner-controller/pull/4400]
format: 2
variants:
  snake-case: {arc: 0.14.2}
  camel-case: {arc: 0.14.2}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - only: snake-case
    patch:
      objects: &scale-set {kind: AutoscalingRunnerSet, name: linux}
      merge: {spec: {listener_service_account_metadata: &metadata {annotations: {team: build}}}}
  - only: camel-case
    patch: {objects: *scale-set, merge: {spec: {listenerServiceAccountMetadata: *metadata}}}

  - name: The symptom
    only: snake-case
    expect:
      objects: &account {kind: ServiceAccount, name: {$regex: "-listener$"}}
      all: {metadata: {annotations: {$exists: false}}}
      for: 10m
  - name: The cause
    only: snake-case
    expect: {objects: *scale-set, all: {spec: {listener_service_account_metadata: {$exists: false}}}}
  - only: snake-case
    expect:
      findings: {id: pruned-field, message: {$regex: 'write "listenerServiceAccountMetadata"'}}
  - name: The remedy
    only: camel-case
    expect: {objects: *account, all: {metadata: *metadata}, within: 5m}
