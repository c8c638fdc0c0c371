name: A listener gets a rotated token once its copy is deleted
tags: [remedies]
format: 2
arc: 0.11.0
thresholds: {jobWaiting: 2m}
steps:
  - install: {chart: controller}
  - apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: arc-runners}}
      - apiVersion: v1
        kind: Secret
        metadata: {name: github, namespace: arc-runners}
        stringData: {github_token: ghp_old}
  - install: {chart: scale-set, name: linux, values: {githubConfigSecret: github}}
  - expect: {calls: {operation: poll}, within: 5m}
  - patch: {objects: {kind: Secret, name: github}, merge: {stringData: {github_token: ghp_new}}}
  - fault: {revokeToken: ghp_old}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: listener-config-stale, remedy: delete-listener-config}, within: 5m}

  - name: The remedy
    delete: {objects: {kind: Secret, name: {$regex: -listener-config$}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 2m}
  - expect: {findings: {}, count: 0, within: 20m}
