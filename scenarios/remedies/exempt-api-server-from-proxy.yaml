name: The listener reaches the API server once that is in noProxy
tags: [remedies]
format: 2
network: {proxy: "http://proxy.example.com:3128"}
thresholds: {jobWaiting: 2m}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {proxy: {https: {url: "http://proxy.example.com:3128"}}}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: program-error, remedy: exempt-api-server-from-proxy}, within: 5m}

  - name: The remedy
    upgrade: {name: linux, values: {proxy: {noProxy: [10.96.0.1]}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 3m}
  - expect: {findings: {}, count: 0, within: 20m}
