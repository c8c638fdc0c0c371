name: The controller reaches GitHub once the proxy's URL is right
tags: [remedies]
format: 2
network: {proxy: "http://proxy.example.com:3128"}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        proxy: {https: {url: "http://proxy.example.org:3128"}, noProxy: [10.96.0.1]}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: reconcile-error, remedy: correct-proxy}, within: 15m}

  - name: The remedy
    upgrade: {name: linux, values: {proxy: {https: {url: "http://proxy.example.com:3128"}}}}
  - delete: {objects: {kind: Pod, namespace: arc-systems, metadata: {ownerReferences: [{kind: ReplicaSet}]}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 10m}
  - expect: {findings: {}, count: 0, within: 20m}
