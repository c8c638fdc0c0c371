name: A listener's name depends on the config URL
description: >
  The hash in a listener's name covered only the namespace. It now covers the runner group and
  the config URL too.
tags: ["trait:listenerNameHashesUrl"]
format: 2
variants:
  before: {arc: 0.13.0}
  after: {arc: 0.13.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {githubConfigUrl: "https://github.com/org"}}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - {only: before, expect: {objects: {kind: AutoscalingListener, name: linux-754b578d-listener}}}
  - {only: after, expect: {objects: {kind: AutoscalingListener, name: linux-568f7466-listener}}}
