name: A GitOps tool leaves the listener alone once its label is not copied
tags: [remedies]
format: 2
cluster: {addons: [gitops]}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {labels: {argocd.argoproj.io/instance: runners}}}
  - expect: {findings: {id: restart-loop, causes: pod-owner-deleted, remedy: stop-pruning}, within: 15m}

  - name: The remedy
    upgrade: {name: arc, values: {flags: {excludeLabelPropagationPrefixes: [argocd.argoproj.io/instance]}}}

  - name: The result
    expect: {scaleSets: {session: true}, within: 3m, for: 1m}
  - expect: {findings: {}, count: 0, within: 20m}
