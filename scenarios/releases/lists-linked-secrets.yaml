name: Only runners with container hooks need to list Secrets
description: >
  Container hooks leave pods and Secrets behind, which teardown finds by label. Up to 0.10.1 it
  looks for them after every runner, so every install needs the list verb.
tags: ["trait:listsLinkedSecrets"]
format: 2
variants:
  before: {arc: 0.10.1}
  after: {arc: 0.11.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 10m}
  - expect: {objects: {kind: EphemeralRunner}, count: 0, within: 5m}
  - only: before
    expect: {requests: &lists {verb: list, resource: secrets, namespace: arc-runners}}
  - {only: after, expect: {requests: *lists, count: 0}}
