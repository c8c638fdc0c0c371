name: The credentials are no longer copied beside the listener
description: >
  Up to 0.11.0 a copy of the credentials Secret, named as the listener is, lives in the
  controller's namespace. Its hash is computed in two ways, so it is rewritten once as soon as
  it is made.
tags: ["trait:mirrorsSecret"]
format: 2
variants:
  before: {arc: 0.11.0}
  after: {arc: 0.12.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - only: before
    expect:
      objects: &mirror {kind: Secret, namespace: arc-systems, name: linux-754b578d-listener}
      all: {data: {github_token: {$exists: true}}}
  - {only: before, expect: {requests: {verb: update, resource: secrets}, count: 1}}
  - {only: after, expect: {objects: *mirror, count: 0}}
