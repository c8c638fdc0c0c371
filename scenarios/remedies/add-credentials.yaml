name: A scale set registers once its Secret has a token under the right key
tags: [remedies]
format: 2
variants: {default: {}, older: {arc: 0.11.0}}
steps:
  - install: {chart: controller}
  - apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: arc-runners}}
      - apiVersion: v1
        kind: Secret
        metadata: {name: github, namespace: arc-runners}
        stringData: {token: ghp_example}
  - install: {chart: scale-set, name: linux, values: {githubConfigSecret: github}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: reconcile-error, remedy: add-credentials}, within: 15m}

  - name: The remedy
    patch: {objects: {kind: Secret, name: github}, merge: {stringData: {github_token: ghp_example}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 20m}
  - expect: {findings: {}, count: 0, within: 20m}
