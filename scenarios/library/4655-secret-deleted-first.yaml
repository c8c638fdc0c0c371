name: A scale set cannot be deleted once its credentials Secret has gone
description: >
  The controller needs the credentials to remove the scale set from GitHub, and keeps its finalizer on
  until it has. Putting the Secret back lets the deletion finish.
links: [https://github.com/actions/actions-runner-controller/issues/4655]
tags: [library, "symptom:left-behind"]
format: 2
steps:
  - install: {chart: controller}
  - apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: arc-runners}}
      - &secret {apiVersion: v1, kind: Secret, metadata: {name: github, namespace: arc-runners}, stringData: {github_token: ghp_example}}
  - install: {chart: scale-set, name: linux, values: {githubConfigSecret: github}}
  - expect: {scaleSets: {session: true}, within: 5m}
  - delete: {objects: {kind: Secret, name: github}}
  - uninstall: {name: linux}

  - name: The symptom
    expect: {objects: {kind: AutoscalingRunnerSet}, for: 11m}
  - name: The cause
    expect: {findings: {id: stuck-finalizer, message: {$regex: 'secret.*github"'}}}
  - expect: {findings: {id: stuck-finalizer, remedy: create-credentials-secret}}

  - {name: The remedy, apply: *secret}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 20m}
  - expect: {scaleSets: {}, count: 0}
