name: Proxy settings reach the listener and the runners
description: >
  Each gets a Secret of its own, with the proxy's login written into the URL, and variables for
  the parts that are set. Uninstalling removes both Secrets.
tags: [reconcilers]
format: 2
steps:
  - install: {chart: controller}
  - apply: {apiVersion: v1, kind: Namespace, metadata: {name: arc-runners}}
  - apply:
      apiVersion: v1
      kind: Secret
      metadata: {name: proxy-login, namespace: arc-runners}
      stringData: {username: ci, password: "p@ss"}
  - install:
      chart: scale-set
      name: linux
      values:
        minRunners: 1
        proxy:
          https: {url: "http://proxy.example.com:3128", credentialSecretRef: proxy-login}
          noProxy: [a.example.com, b.example.com]
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - name: The data reads http://ci:p%40ss@proxy.example.com:3128 and a.example.com,b.example.com
    expect:
      objects: &secrets {kind: Secret, name: {$regex: -(listener|754b578d-runner)-proxy$}}
      count: 2
      all:
        metadata: {labels: {actions.github.com/scale-set-name: linux}}
        data:
          http_proxy: ""
          https_proxy: aHR0cDovL2NpOnAlNDBzc0Bwcm94eS5leGFtcGxlLmNvbTozMTI4
          no_proxy: YS5leGFtcGxlLmNvbSxiLmV4YW1wbGUuY29t
  - expect:
      objects: {kind: Pod, labels: {actions.github.com/scale-set-name: linux}}
      count: 2
      all:
        spec:
          containers:
            - env:
                - {name: https_proxy, valueFrom: {secretKeyRef: {name: {$regex: -proxy$}}}}
                - {name: no_proxy}
  - expect: {objects: {kind: Pod, spec: {containers: [{env: [{name: http_proxy}]}]}}, count: 0}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 10m}
  - uninstall: {name: linux}
  - expect: {objects: *secrets, count: 0, within: 5m}
