name: A listener pinned to 0.10.1 cannot read a newer config file
description: >
  0.11.0 renamed every key of the listener's config file. A listenerTemplate that pins the older
  image gives a listener that finds the file empty.
tags: ["trait:readsSnakeCaseConfig"]
format: 2
variants:
  before: {arc: 0.10.1}
  after: {arc: 0.11.0}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        listenerTemplate:
          spec:
            containers:
              - {name: listener, image: "ghcr.io/actions/gha-runner-scale-set-controller:0.10.1"}
  - only: before
    expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - only: after
    expect: {logs: {message: {$contains: GitHubConfigUrl is not provided}}, within: 5m}
