name: The controller reaches GitHub once the scale set names the proxy
tags: [remedies]
format: 2
variants: {default: {}, older: {arc: 0.13.1}}
network: {proxy: "http://proxy.example.com:3128"}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}
  - expect:
      findings: {id: job-waiting, causes: [scale-set-not-registered, reconcile-error], remedy: set-proxy}
      within: 15m

  - name: The remedy
    upgrade: {name: linux, values: {proxy: {https: {url: "http://proxy.example.com:3128"}, noProxy: [10.96.0.1]}}}
  - delete: {objects: {kind: Pod, namespace: arc-systems, metadata: {ownerReferences: [{kind: ReplicaSet}]}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 10m}
  - expect: {findings: {}, count: 0, within: 20m}
