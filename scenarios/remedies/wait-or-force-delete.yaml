name: A pod that does not stop goes when it is deleted by force
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        minRunners: 1
        listenerTemplate: {spec: {containers: [{name: listener}], terminationGracePeriodSeconds: 86400}}
  - expect: {scaleSets: {session: true}, within: 5m}
  - fault: {pods: {name: {$regex: -listener$}}, do: hang}
  - wait: 1s
  - uninstall: {name: linux}
  - expect:
      findings: {id: stuck-finalizer, causes: [containers-not-stopped, fault-struck], remedy: wait-or-force-delete}
      within: 15m

  - name: The remedy
    delete: {objects: {kind: Pod, name: {$regex: -listener$}}, gracePeriod: 0}

  - name: The result
    expect: {findings: {}, count: 0, within: 5m}
