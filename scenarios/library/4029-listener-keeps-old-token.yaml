name: The listener goes on using a token that has been replaced
description: >
  The controller copies the credentials into the listener's config Secret, and up to 0.11.0 never
  writes that again. So after a token is rotated, each new listener fails with the old one until the
  copy is deleted. The reports are of 0.11.0, 0.9.1 and 0.7.0.
links:
  - https://github.com/actions/actions-runner-controller/issues/4029
  - https://github.com/actions/actions-runner-controller/issues/3597
  - https://github.com/actions/actions-runner-controller/issues/3182
tags: [library, "symptom:listener-restarts"]
format: 2
variants:
  before: {arc: 0.11.0}
  after: {arc: 0.12.0}
steps:
  - install: {chart: controller}
  - apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: arc-runners}}
      - {apiVersion: v1, kind: Secret, metadata: {name: github, namespace: arc-runners}, stringData: {github_token: ghp_old}}
  - install: {chart: scale-set, name: linux, values: {githubConfigSecret: github}}
  - expect: {calls: {operation: poll}, within: 5m}
  - patch: {objects: {kind: Secret, name: github}, merge: {stringData: {github_token: ghp_new}}}
  - fault: {revokeToken: ghp_old}
  - expect: {calls: {code: 401}, within: 2m}
  - jobs: {runsOn: linux, duration: 5s}

  - name: The symptom
    only: before
    expect: {calls: {pod: {$regex: -listener$}, code: 401}, count: {$gte: 10}, within: 2m}
  - name: The cause
    only: before
    expect: {findings: {id: restart-loop, causes: listener-config-stale}}
  - name: The remedy
    only: before
    delete: {objects: {kind: Secret, name: {$regex: -listener-config$}}}

  - expect: {jobs: {result: succeeded}, within: 5m}
