name: Adding a proxy gives the controller a new GitHub client
description: >
  Up to 0.13.1 the controller's cache of clients ignores proxy settings, so it goes on without
  the proxy until it restarts. From 0.14.0 it makes a new client, which signs in again.
tags: ["trait:clientPerProxySetting"]
format: 2
variants:
  before: {arc: 0.13.1}
  after: {arc: 0.14.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - name: proxied
    upgrade: {name: linux, values: {proxy: {https: {url: "http://proxy.example.com:3128"}}}}
  - expect: {calls: {operation: jitConfig}, since: proxied, within: 5m}
  - only: before
    expect:
      calls: &signIn {operation: adminToken, pod: {$contains: controller}}
      since: proxied
      count: 0
  - only: after
    expect: {calls: *signIn, since: proxied, count: 1}
