name: A namespace that was deleted too soon goes once ARC's finalizers are off
description: >
  `forget` stands for removing the scale set in GitHub's settings.
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: arc-runners}}
      - apiVersion: v1
        kind: Secret
        metadata: {name: github, namespace: arc-runners}
        stringData: {github_token: ghp_example}
  - install: {chart: scale-set, name: linux, values: {githubConfigSecret: github}}
  - expect: {scaleSets: {session: true}, within: 5m}
  - delete: {objects: {kind: Namespace, name: arc-runners}}
  - expect:
      findings: {id: stuck-finalizer, causes: reconcile-error, remedy: remove-finalizers-in-terminating-namespace}
      within: 15m

  - name: The remedy
    patch: {objects: {kind: AutoscalingRunnerSet}, merge: &strip {metadata: {finalizers: null}}}
  - patch:
      objects: {kind: ServiceAccount, metadata: &held {finalizers: [actions.github.com/cleanup-protection]}}
      merge: *strip
  - patch: {objects: {kind: Role, metadata: *held}, merge: *strip}
  - patch: {objects: {kind: RoleBinding, metadata: *held}, merge: *strip}
  - fault: {forget: scaleSets}

  - name: The result
    expect: {objects: {kind: Namespace, name: arc-runners}, count: 0, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
