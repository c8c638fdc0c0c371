name: A scale set that has failed for long recovers within 30 s
description: >
  Nothing watches the credentials Secret, so a scale set finds that it has appeared only at its next
  retry. That used to be up to 1000 s away.
tags: ["trait:capsRetryBackoff"]
format: 2
variants:
  before: {arc: 0.15.0}
  after: {arc: 0.15.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {githubConfigSecret: github}}
  - expect: {logs: {message: {$regex: ^Reconciler error}}, within: 5m}
  - wait: 12m
  - apply: {apiVersion: v1, kind: Secret, metadata: {name: github, namespace: arc-runners}, stringData: {github_token: ghp_example}}
  - {only: before, expect: {scaleSets: {}, count: 0, for: 5m}}
  - {only: after, expect: {scaleSets: {name: linux}, within: 35s}}
