name: Behind a proxy, each program gets through or not by its own settings
description: >
  The controller takes the proxy from the scale set. The listener and the runner take it from variables,
  and for the listener those apply to the API server too.
tags: [network]
format: 2
network: {proxy: "http://proxy.example.com:3128"}
thresholds: {jobWaiting: 1m}
variants:
  right: {}
  none: {set: {linux.proxy: null}}
  wrong-host: {set: {linux.proxy.https.url: "http://proxy.example.org:3128"}}
  no-login: {network: {proxy: "http://ci:secret@proxy.example.com:3128"}}
  github-exempt: {set: {linux.proxy.noProxy: [10.96.0.1, .github.com]}}
  api-server-not-exempt: {set: {linux.proxy.noProxy: []}}
  runner-exempt: {set: {"linux.template.spec.containers[0].env": [{name: NO_PROXY, value: github.com}], linux.proxy.noProxy: [], linux.listenerTemplate: {spec: {containers: [{name: listener, env: [{name: NO_PROXY, value: 10.96.0.0/12}]}]}}}}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        proxy: {https: {url: "http://proxy.example.com:3128"}, noProxy: [10.96.0.1]}
        template: {spec: {containers: [{name: runner, image: "example.com/runner:1"}]}}
  - jobs: {runsOn: linux}
  - {only: right, expect: {jobs: {result: succeeded}, within: 3m}}
  - only: [none, github-exempt, runner-exempt]
    expect: {findings: {id: job-waiting, message: {$regex: "(time.*out|deadline).*keep GitHub out of noProxy"}}, within: 5m}
  - only: [none, github-exempt, wrong-host, no-login]
    expect: {scaleSets: {}, count: 0, for: 1m}
  - {only: runner-exempt, expect: {logs: {container: runner, message: {$contains: The HTTP request timed out}}}}
  - {only: wrong-host, expect: {findings: {id: job-waiting, message: {$regex: "proxyconnect.*correct the proxy"}}, within: 5m}}
  - {only: no-login, expect: {findings: {id: job-waiting, message: {$regex: "Proxy Authentication.*credentialSecretRef"}}, within: 5m}}
  - {only: api-server-not-exempt, expect: {findings: {id: job-waiting, message: {$contains: "API server's address to noProxy"}}, within: 5m}}
