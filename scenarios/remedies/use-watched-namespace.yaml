name: A scale set works once the controller watches its namespace
tags: [remedies]
format: 2
steps:
  - apply: {apiVersion: v1, kind: Namespace, metadata: {name: other}}
  - install: {chart: controller, values: {flags: {watchSingleNamespace: other}}}
  - install:
      chart: scale-set
      name: linux
      values:
        controllerServiceAccount: {name: arc-gha-rs-controller, namespace: arc-systems}
  - jobs: {runsOn: linux}
  - expect:
      findings:
        id: job-waiting
        causes: [namespace-not-watched, controller-watches-one-namespace]
        remedy: use-watched-namespace
      within: 15m

  - name: The remedy
    upgrade: {name: arc, values: {flags: {watchSingleNamespace: arc-runners}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
