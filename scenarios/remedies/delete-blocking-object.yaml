name: A Role that was deleted by hand goes with its scale set
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - delete: {objects: {kind: ServiceAccount, name: linux-gha-rs-no-permission}}
  - expect: {findings: {id: stuck-finalizer, causes: kept-for-object, remedy: delete-blocking-object}, within: 15m}

  - name: The remedy
    delete: {objects: {kind: AutoscalingRunnerSet}}

  - name: The result
    expect: {findings: {}, count: 0, within: 5m}
